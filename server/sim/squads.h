// Squads coming into the map and leaving it.
#pragma once

#include "server/sim/state.h"

void squads_find_spawns(Sim *sim);

// Those still standing.
Members squad_standing(const Sim *sim, const Squad *squad);

// The first soldier still standing, or NOBODY.
int squad_leader(const Sim *sim, const Squad *squad);

SoldierState soldier_state(const Sim *sim, int index);
