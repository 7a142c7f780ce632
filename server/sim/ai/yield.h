// Making way. A soldier who is asked steps off the other's route, or flattens itself against a
// wall, or, where there is no room for either, walks ahead until there is. It asks those in its own
// way in turn, and afterwards goes back.
#pragma once

#include "server/sim/ai/walk.h"
#include "server/sim/movement.h"

enum {
    MAX_WAY_POINTS = 8
};

#define WIDE_BERTH 0.22f // between the two bodies, where there is room for it

// The ground that a passing soldier is about to need: the next few units of its route.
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

// Whether `blocker` makes way depends on who has right of way. One who was told to hold does so
// only if the asker has `no_other_way`.
void yield_ask(Sim *sim, int blocker, int asker, bool no_other_way);

Intent yield_step_aside(Sim *sim, int index, const Neighbours *near);

// Sends a soldier who has just finished making way back to what it was doing.
void yield_resume_if_over(Sim *sim, int index);
