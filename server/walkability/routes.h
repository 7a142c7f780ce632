// The network that a level's `route` lines make.
#pragma once

#include "protocol/types/level.h"

#define ROUTES_JOIN_WITHIN 0.5f

// Whether it is a route with a line to follow.
static inline bool route_has_line(const LevelObject *object) {
    return object->family == FAMILY_ROUTE && object->outline.count > 1;
}

// A route drawn as a polygon has one leg more, back to its start.
static inline int route_leg_count(const Outline *line) {
    return line->count - (line->corners == 0);
}

float route_distance(const Outline *line, Vec2 point);

// For each object: whether it is a route that is not joined to the longest part of the network.
// One that a hostile patrols need join nothing. Release with free().
bool *routes_find_strays(const Level *level);
