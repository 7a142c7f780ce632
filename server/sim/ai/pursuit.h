// Seeing through the orders that take time: move, attack_move, attack, steer, interact, throw
// and breach.
#pragma once

#include "server/sim/state.h"

void pursuit_step(Sim *sim, int number);
