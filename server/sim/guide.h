// Leading a player through the portals that join the parts of one map, such as its storeys.
#pragma once

#include "protocol/types/level.h"
#include "server/nav/nav.h"

typedef struct Stairway {
    int portal; // negative for none
    Vec2 at, arrival;
} Stairway;

// The first portal on the way with the fewest. If `to` can be walked to, or there is no way, there
// is none, and it is both `at` and `arrival`.
Stairway guide_towards(const Level *level, const Nav *nav, Vec2 from, Vec2 to);
