// Hellos that wait while the save is asked which server the player belongs on.
#pragma once

#include "server/host/cluster/state.h"

void callers_take_hello(Host *host, int peer);

// Adds some of them to the errands.
void callers_list(Host *host);

// After a turn that succeeded: lets them in, sends them on, or keeps them waiting.
void callers_take_answers(Host *host);

// Tells all of them to try again, here or elsewhere.
void callers_turn_away(Host *host);
