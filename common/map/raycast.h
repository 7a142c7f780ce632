// Segments against walls: the one test behind sight, lanes and bullets.
#pragma once

#include "common/map/tilemap.h"

// Whether the segment meets a WALL tile. Touching an edge or a corner counts, so nothing passes
// between two walls that share a corner, and the answer is the same from either end.
// On a hit, `fraction` (if not NULL) is how far along the segment it enters, from 0 to 1.
bool raycast_hits(const Tilemap *map, Vec2 from, Vec2 to, float *fraction);

// The same for smoke, which fills as much of its circle as has a line to the centre.
bool raycast_hits_cloud(const Tilemap *map, Vec2 from, Vec2 to, Circle cloud, float *fraction);

// True only if no segment within the box between two points meets a wall. The margin takes in one
// that is only touched.
static inline bool raycast_all_clear(const Tilemap *map, Vec2 a, Vec2 b) {
    return tilemap_is_open(map, a, b, 0.001f);
}

static inline bool raycast_clear(const Tilemap *map, Vec2 from, Vec2 to) {
    return !raycast_hits(map, from, to, NULL);
}
