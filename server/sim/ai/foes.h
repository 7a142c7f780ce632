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

static inline bool foes_is_harmless(const Sim *sim, int body) {
    return !body_is_soldier(sim, body) || sim->soldiers[body].weapon.forbidden;
}

// Those that a soldier could fight from within its leash, best first: its task's quarry, the one
// that it is already fighting, and then the nearest. The harmless come after those and, if it is
// worth a ray to each, those behind walls last.
Foes foes_of(const Sim *sim, int soldier, bool heeds_walls);

// The enemy in the area who is nearest to its centre, or NOBODY.
int foes_nearest(const Sim *sim, int squad, Circle area);
