// Hellos that wait while the save is asked which server the player belongs on.
#pragma once

#include "server/host/cluster/state.h"

void joins_take_hello(Host *host, int peer);

// Adds some of them to the exchange.
void joins_list(Host *host);

// After a turn that succeeded: lets them in, sends them on, or keeps them waiting.
void joins_take_answers(Host *host);

// Tells all of them to try again, here or elsewhere.
void joins_turn_away(Host *host);
