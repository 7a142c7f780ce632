// Soldiers, moved by the real AI, making random trips and following each route. They are judged
// only by where they get to.
#pragma once

#include "common/base/progress.h"
#include "server/world/atlas.h"

#include <jansson.h>
#include <stdio.h>

typedef struct Goal {
    int map;
    Vec2 at;
} Goal;

typedef struct WalkDesc {
    const Atlas *atlas; // must outlive the result
    int walkers, ticks;
    uint32_t seed;
    Progress progress;
} WalkDesc;

typedef struct Stall {
    Goal at, goal;
    bool ended_trip;
} Stall;

typedef struct RouteWalk {
    ObjectKey name;
    Goal next; // the first of its points that the walker did not get to
    bool is_finished;
    float stray; // the farthest that it was from the centre line
} RouteWalk;

// Release with walk_result_free, whether or not the walk ran.
typedef struct WalkResult {
    const Atlas *atlas;
    int arrived, stuck, crossings;
    Stall *stalls;
    int stall_count;
    RouteWalk *routes;
    int route_count;
} WalkResult;

bool walkers_run(const WalkDesc *desc, WalkResult *result, Error *error);
void walk_result_free(WalkResult *result);

// At least 99.5% of trips arrived, and every route was walked to its end.
bool walk_result_passes(const WalkResult *result);
json_t *walk_result_json(const WalkResult *result);
void walk_result_print(const WalkResult *result, FILE *stream);
