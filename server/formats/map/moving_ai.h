// The formats of the Moving AI path-finding benchmarks: "type octile" maps and .scen queries.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/level.h"

bool moving_ai_is_map(Bytes text);

// Fills an empty level, which the caller frees whether or not this succeeds.
bool moving_ai_read_map(Bytes text, Level *level, Error *error);

// From one tile to another.
typedef struct PathQuery {
    int start_x, start_y, goal_x, goal_y;
    double optimal;
} PathQuery;

// The caller frees `*queries` whether or not this succeeds.
bool moving_ai_read_queries(Bytes text, PathQuery **queries, int *count, Error *error);
