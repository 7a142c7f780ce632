// Who the enemy is: every living target, and every standing soldier of another team that
// the fog does not hide.
#pragma once

#include "server/sim/state.h"

enum {
    MAX_FOES = 8
};

typedef struct Foes {
    int count;
    int bodies[MAX_FOES];
} Foes;

// Those that a soldier could fight from within its leash, best first: its task's quarry, the one
// that it is already fighting, and then the nearest. Those behind walls come last.
Foes foes_of(const Sim *sim, int soldier);

// The enemy nearest to a point anywhere on the map, or NOBODY.
int foes_nearest(const Sim *sim, int squad, Vec2 point);
