// Maps typed as text, one character a tile: Sortie's own grids, and the "type octile" maps and
// .scen queries of the Moving AI path-finding benchmarks.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/level.h"

// Fills an empty level, which the caller frees whether or not this succeeds.
bool text_grid_read(Bytes text, Level *level, Error *error);

// The widest line, and the number of lines up to the last that is not blank.
void text_grid_measure(Bytes text, int64_t *width, int64_t *height);

// Whether it is nearly all tiles, so that a grid with a slip in it is refused and not overlooked.
bool text_grid_is_likely(Bytes text);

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
