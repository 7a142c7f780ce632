// Choosing whom to attack, and attacking.
#pragma once

#include "server/sim/state.h"

void combat_reserve(Sim *sim); // after the roll has grown
void combat_step(Sim *sim);
