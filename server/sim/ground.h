// All that is worked out from a map before play. Any number of runs, on any threads, can share
// one. A run that is to change it bakes its own.
#pragma once

#include "protocol/types/level.h"
#include "server/nav/jumps.h"
#include "server/nav/nav.h"
#include "server/sim/draft.h"
#include "server/sim/rules.h"

typedef struct Door {
    int object;
    TileBox tiles;
    Box box;
    const char *needs, *requires; // either may be NULL
} Door;

typedef struct Ground {
    Tilemap map;    // with every door open
    int size_count; // of bodies; the first is that of the rule soldier_radius
    Nav navs[MAX_BODY_SIZES];
    Jumps jumps[MAX_BODY_SIZES];
    float largest_body;
    Door *doors; // those with a lock, or a name for a script to lock them by, come first
    int door_count;
    int *doors_by_object; // one more than its place among those, or zero
    PointGrid door_grid;
    float door_reach; // no part of one is farther than this from its centre
    Level level;      // its objects only
    uint64_t digest;  // of the whole level
    Vec2 *spawns;     // for new players
    int spawn_count;
    Vec2 *target_homes;
    int target_count;
} Ground;

// Of the rules and the draft, which may be NULL, only the radii matter. NULL if a soldier fits
// nowhere, or if there is not the memory for it and one run. Release with ground_destroy.
Ground *ground_bake(const Level *level, const Rules *rules, const Armoury *draft, Error *error);
void ground_destroy(Ground *ground);

// Most maps never see a body of another size than the first, so its jumps are left until one wants
// a path. False if they were there already. A ground that is shared has them all from the start.
bool ground_prepare_paths(Ground *ground, int size);
Ground *ground_bake_to_share(const Level *level, const Rules *rules, const Armoury *draft,
                             Error *error);
