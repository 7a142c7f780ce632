// The 4-connected parts of a bit grid. They are kept as runs along rows, so the memory needed
// follows how broken up the grid is and not how large.
#pragma once

#include "common/base/bitgrid.h"

enum {
    NO_REGION = -1
};

typedef struct Run {
    int first, last; // columns, inclusive
    int region;
} Run;

typedef struct Regions {
    int count; // regions are numbered from 0, in reading order
    int height;
    Run *runs;
    int *row_starts; // each row's first run, and one past the end
    int *sizes;      // each region's cells
} Regions;

Regions regions_make(const BitGrid *grid);
void regions_free(Regions *regions);

// NO_REGION for a cell that is not set or not in the grid.
int regions_at(const Regions *regions, int x, int y);
int regions_largest(const Regions *regions);

// The region's cell that is nearest to its centre of mass.
void regions_find_middle(const Regions *regions, int region, int *x, int *y);

// Moves (x, y) to the nearest cell of `region`. Returns how many runs it had to look at.
int regions_move_into(const Regions *regions, int region, int *x, int *y);
