// The ground that a passing soldier is about to need, and the places that are clear of it.
#pragma once

#include "server/sim/movement.h"

enum {
    MAX_WAY_POINTS = 8
};

#define WIDE_BERTH 0.22f // between the two bodies, where there is room for it

// The next few units of the passer's route.
typedef struct Way {
    int count;
    Vec2 points[MAX_WAY_POINTS];
} Way;

// The nearest point of a Way.
typedef struct Foot {
    Vec2 at, direction;
    float distance;
    int leg;
} Foot;

Way way_of(const Sim *sim, int passer);

Foot way_foot(const Way *way, Vec2 point);

// Tries its own side of the way first, and beside itself before a little ahead. `touching` is the
// sum of the two radii.
bool way_find_refuge(const Nav *nav, float touching, Vec2 at, const Way *way, const Foot *foot,
                     const Neighbours *near, Vec2 *refuge);

// Where two only just fit, it flattens itself against the wall. All take the passer's left, so that
// a file of them leaves one straight way by.
bool way_find_wall_to_hug(const Nav *nav, float touching, Vec2 at, const Foot *foot, Vec2 *place);

// Where to walk so as to stay in front of the passer.
Vec2 way_point_ahead(const Way *way, const Foot *foot);
