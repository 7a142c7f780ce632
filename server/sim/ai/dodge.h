// Keeping clear of live explosives. This comes before any order.
#pragma once

#include "server/sim/ai/walk.h"

// True, with what to do instead, if the soldier must run, or must not walk on.
bool dodge_overrides(Sim *sim, int soldier, Intent *intent);
