// Places from which a rifle can hit an enemy that it cannot walk straight at: across water, or
// through a window. One of them may be much nearer than the enemy itself.
#pragma once

#include "server/sim/state.h"

enum {
    MAX_VANTAGES = 4
};

// Lists those in the soldier's region, no two in one open space, the nearest as the crow flies
// first.
int vantages_list(const Sim *sim, int soldier, Vec2 enemy, float range, Vec2 places[MAX_VANTAGES]);
