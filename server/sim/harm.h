// What damage does.
#pragma once

#include "server/sim/state.h"

// Deals the damage of a hit event, whose `on`, `at` and `type` it fills in, and emits it.
void harm_deal(Sim *sim, int victim, Event hit);
