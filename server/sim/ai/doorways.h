// Gaps in walls: opening the doors that are on a soldier's way, and measuring one for a breach.
#pragma once

#include "server/sim/state.h"

// For a soldier with a route. False if a door ahead stays shut, and so it must stand.
bool doorways_open_ahead(Sim *sim, int soldier);

// The first shut door on the route, other than `except`; or NOBODY.
int doorways_first_on_route(const Sim *sim, const Route *route, int except);
int doorways_count_on_route(const Sim *sim, const Route *route);

// The door in that cell, or else a bare gap there. Its `inward` may point either way.
bool doorways_find(const Sim *sim, Vec2 at, Doorway *way);

// A point so far past the inner face of the wall, and so far to the right of the middle.
static inline Vec2 doorway_inside(const Doorway *way, float depth, float aside) {
    return vec2_along(vec2_along(way->centre, way->inward, way->half_depth + depth),
                      vec2_right(way->inward), aside);
}

static inline Vec2 doorway_outside(const Doorway *way, float depth, float aside) {
    return doorway_inside(way, -2 * way->half_depth - depth, aside);
}
