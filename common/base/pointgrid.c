#include "common/base/pointgrid.h"

#include "common/base/alloc.h"

#include <string.h>

// Sorting visits every cell, so cells grow on a large map to keep their number down.
#define MAX_CELLS_A_SIDE 256.0f

PointGrid pointgrid_make(Vec2 extent, float cell_size, int capacity) {
    float size = float_max(cell_size, float_max(extent.x, extent.y) / MAX_CELLS_A_SIDE);
    PointGrid grid = {.columns = (int)(extent.x / size) + 1,
                      .rows = (int)(extent.y / size) + 1,
                      .cells_per_unit = 1 / size,
                      .capacity = capacity};
    grid.starts = ALLOC(int, grid.columns *grid.rows + 1);
    grid.added = ALLOC(GridPoint, capacity);
    grid.sorted = ALLOC(GridPoint, capacity);
    return grid;
}

void pointgrid_free(PointGrid *grid) {
    free(grid->starts);
    free(grid->added);
    free(grid->sorted);
    *grid = (PointGrid){0};
}

void pointgrid_unshare(PointGrid *grid) {
    UNSHARE(grid->starts, grid->columns * grid->rows + 1, grid->columns * grid->rows + 1);
    UNSHARE(grid->added, grid->capacity, grid->capacity);
    UNSHARE(grid->sorted, grid->capacity, grid->capacity);
}

void pointgrid_reserve(PointGrid *grid, int capacity) {
    if (capacity > grid->capacity) {
        RESIZE(grid->added, grid->count, capacity);
        RESIZE(grid->sorted, grid->count, capacity);
        grid->capacity = capacity;
        grid->sorted_count = -1;
    }
}

void pointgrid_clear(PointGrid *grid) {
    grid->count = 0;
}

static GridPoint as_sorted(const PointGrid *grid, int source) {
    return (GridPoint){grid->added[source].at, grid->added[source].index, {source}};
}

void pointgrid_sort(PointGrid *grid) {
    if (grid->count == 0 || grid->count == grid->sorted_count) { // queries do not read an empty one
        for (int i = 0; i < grid->count; i++) {
            grid->sorted[i] = as_sorted(grid, grid->sorted[i].source);
        }
        return;
    }
    grid->sorted_count = grid->count;
    int cells = grid->columns * grid->rows;
    int *starts = grid->starts;
    memset(starts, 0, (size_t)(cells + 1) * sizeof *starts);
    for (int i = 0; i < grid->count; i++) {
        starts[grid->added[i].cell]++;
    }
    for (int cell = 0, total = 0; cell <= cells; cell++) {
        total += starts[cell];
        starts[cell] = total;
    }
    // Each entry now marks its cell's end. Filling backwards walks it down to the cell's start.
    for (int i = grid->count - 1; i >= 0; i--) {
        grid->sorted[--starts[grid->added[i].cell]] = as_sorted(grid, i);
    }
}

int pointgrid_mark(const PointGrid *grid, Circle circle, uint64_t *marks) {
    int count = 0;
    for (Nearby near = pointgrid_near(grid, circle.at, circle.radius); nearby_next_row(&near);) {
        for (const GridPoint *point = &grid->sorted[near.next], *end = &grid->sorted[near.end];
             point < end; point++) {
            bool is_inside =
                vec2_distance_squared(point->at, circle.at) < circle.radius * circle.radius;
            marks[(unsigned)point->index / 64] |= (uint64_t)is_inside
                                                  << (unsigned)point->index % 64;
            count += is_inside;
        }
    }
    return count;
}

int nearby_sift(Nearby *near, Circle circle, int except, int *indexes, int room) {
    int count = 0;
    while (count < room && (near->next < near->end || nearby_next_row(near))) {
        const GridPoint *point = &near->grid->sorted[near->next];
        near->next = int_min(near->end, near->next + room - count);
        for (const GridPoint *end = &near->grid->sorted[near->next]; point < end; point++) {
            int index = point->index;
            indexes[count] = index;
            count += vec2_within(point->at, circle.at, circle.radius) & (index != except);
        }
    }
    return count;
}
