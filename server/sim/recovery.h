// How the players' team gets over a fight: medkits, reviving, and the return of a wiped squad.
#pragma once

#include "server/sim/types.h"

// What an item of healing does, and whether it would do anything.
void sim_heal(Sim *sim, int number, int hp);
bool sim_can_heal(const Sim *sim, int number);

// Gathers the whole squad there, at full health.
void recovery_bring_back(Sim *sim, int number, Vec2 to);

void recovery_step(Sim *sim);
