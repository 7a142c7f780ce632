// All that is worked out from a map before play. It is never changed, so any number of runs, on
// any threads, can share one.
#pragma once

#include "protocol/types/level.h"
#include "server/nav/jumps.h"
#include "server/nav/nav.h"
#include "server/sim/rules.h"

typedef struct Ground {
    Tilemap map;
    Nav nav; // for a soldier's body
    Jumps jumps;
    Level level;           // its objects only
    char **object_keys;    // NULL for one that cannot be used
    PointGrid object_grid; // of those that can
    float longest_reach;
    Vec2 *spawns; // for new players
    int spawn_count;
    Vec2 *target_homes;
    int target_count;
} Ground;

// Of the rules, only the radii matter. NULL if a soldier fits nowhere, or if there is not the
// memory for it and one run. Release with ground_destroy.
Ground *ground_bake(const Level *level, const Rules *rules, Error *error);
void ground_destroy(Ground *ground);
