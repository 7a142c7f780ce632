// Choosing whom to attack, attacking, and what damage does.
#pragma once

#include "server/sim/state.h"

void combat_step(Sim *sim);

// Deals the damage of a hit event, whose `on`, `at` and `type` it fills in, and emits it.
void combat_hurt(Sim *sim, int victim, Event hit);
