// The 4-connected parts of a bit grid. They are kept as runs along rows, so the memory needed
// follows how broken up the grid is and not how large.
#pragma once

#include "common/base/bitgrid.h"
#include "common/base/box.h"

enum {
    NO_REGION = -1
};

typedef struct Run {
    int first, last; // columns, inclusive
    int region;
} Run;

typedef struct RunRow {
    Run *runs;
    int count;
    bool is_own; // it has been rewritten, and no longer lies among the first runs
} RunRow;

typedef struct Regions {
    int count; // of numbers, from 0. At first they are in reading order, and all are in use
    int height;
    Run *first_runs;
    RunRow *rows;
    int *sizes;              // each region's cells
    int *spare, spare_count; // numbers that are not in use
    int capacity;            // of those two
} Regions;

Regions regions_make(const BitGrid *grid);
void regions_free(Regions *regions);

// After the cells in that box of the grid have changed. The cost follows the box, and the smaller
// of any two parts that it joins or cuts apart. Returns whether a number has come or gone.
bool regions_update(Regions *regions, const BitGrid *grid, TileBox changed);

// NO_REGION for a cell that is not set or not in the grid.
int regions_at(const Regions *regions, int x, int y);
int regions_largest(const Regions *regions); // NO_REGION if there is none

// The region's cell that is nearest to its centre of mass.
void regions_find_middle(const Regions *regions, int region, int *x, int *y);

// Moves (x, y) to the nearest cell of `region`. Returns how many runs it had to look at.
int regions_move_into(const Regions *regions, int region, int *x, int *y);
