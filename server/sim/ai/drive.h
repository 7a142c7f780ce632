// The steer order: the player drives the leader, and the rest follow.
#pragma once

#include "server/sim/state.h"

// Drives on in `direction` for another half second. Zero stops at once.
void drive_renew(Sim *sim, Task *task, Vec2 direction);
void drive_step(Sim *sim, Task *task, const Party *party);
