// What goes out to each player: the map first, and then events and snapshots.
#pragma once

#include "server/host/state.h"

// For a connection that has just been given the seat.
void feed_start(Host *host, int seat);
void feed_on_ack(Player *player, Tick tick);

// After each step.
void feed_everyone(Host *host);
