// Finds the points in a box without looking at the rest. It is filled afresh, not updated: a
// counting sort lays each row of cells out in one run, so a query reads a few short runs of memory.
#pragma once

#include "common/base/vec2.h"

#include <assert.h>

typedef struct GridPoint {
    Vec2 at;
    int index; // the caller's own number for it
    union {
        int cell;   // in `added`
        int source; // in `sorted`: where it is in `added`
    };
} GridPoint;

typedef struct PointGrid {
    int columns, rows;
    float cells_per_unit;
    int count, capacity;
    int sorted_count; // or -1, once a point has been added that is not in its cell of the last sort
    int *starts;      // where each cell's points begin in `sorted`, and one past the end
    GridPoint *added, *sorted;
} PointGrid;

// For up to `capacity` points from (0, 0) to `extent`; those outside count as on the edge.
PointGrid pointgrid_make(Vec2 extent, float cell_size, int capacity);
void pointgrid_free(PointGrid *grid);
void pointgrid_unshare(PointGrid *grid); // as UNSHARE does

// Raises its capacity to at least that, and keeps what it holds.
void pointgrid_reserve(PointGrid *grid, int capacity);

// Filling takes three steps: clear, add each point, sort. None allocates. While the same points
// stay in the same cells, sorting costs nothing for a cell.
void pointgrid_clear(PointGrid *grid);
static inline int pointgrid_add(PointGrid *grid, Vec2 at, int index); // returns its cell
void pointgrid_sort(PointGrid *grid);

// Sets the bit of `marks` at the index of each point inside the circle, and returns how many.
int pointgrid_mark(const PointGrid *grid, Circle circle, uint64_t *marks);

// Goes through the set bits of marks, the lowest first.
typedef struct Marked {
    const uint64_t *marks;
    int word, last_word;
    uint64_t left; // of that word
} Marked;

static inline Marked marked_begin(const uint64_t *marks, int count) {
    return (Marked){marks, 0, count / 64, marks[0]};
}

static inline bool marked_next(Marked *marked, int *index) {
    while (!marked->left) {
        if (marked->word == marked->last_word) {
            return false;
        }
        marked->left = marked->marks[++marked->word];
    }
    *index = marked->word * 64 + __builtin_ctzll(marked->left);
    marked->left &= marked->left - 1;
    return true;
}

enum {
    POINTS_WORTH_A_ROW = 2
};

// Left, top, and the negatives of right and bottom, so that one comparison serves all four sides.
typedef float Bounds __attribute__((vector_size(16)));

// A query in progress. Points come in an order that depends only on what was added.
typedef struct Nearby {
    const PointGrid *grid;
    Bounds bounds;
    int first_column, last_column, row, last_row;
    int next, end;
} Nearby;

static inline int pointgrid_cell(const PointGrid *grid, float coordinate, int cells) {
    return (int)float_clamp(coordinate * grid->cells_per_unit, 0, (float)(cells - 1));
}

// For one that has just been added to another grid of the same shape.
static inline void pointgrid_add_to(PointGrid *grid, int cell, Vec2 at, int index) {
    assert(grid->count < grid->capacity);
    GridPoint *point = &grid->added[grid->count++];
    grid->sorted_count |= -(point->cell != cell);
    *point = (GridPoint){at, index, {cell}};
}

static inline int pointgrid_add(PointGrid *grid, Vec2 at, int index) {
    int cell = pointgrid_cell(grid, at.y, grid->rows) * grid->columns +
               pointgrid_cell(grid, at.x, grid->columns);
    pointgrid_add_to(grid, cell, at, index);
    return cell;
}

// The points in the box that holds `a` and `b` with `margin` to spare on every side.
static inline Nearby pointgrid_around(const PointGrid *grid, Vec2 a, Vec2 b, float margin) {
    if (grid->count == 0) {
        return (Nearby){.last_row = -1};
    }
    Vec2 low = vec2(float_min(a.x, b.x) - margin, float_min(a.y, b.y) - margin);
    Vec2 high = vec2(float_max(a.x, b.x) + margin, float_max(a.y, b.y) + margin);
    Nearby near = {grid,
                   {low.x, low.y, -high.x, -high.y},
                   pointgrid_cell(grid, low.x, grid->columns),
                   pointgrid_cell(grid, high.x, grid->columns),
                   pointgrid_cell(grid, low.y, grid->rows),
                   .last_row = pointgrid_cell(grid, high.y, grid->rows)};
    // Where points are few, it costs less to pass over those beside the box than to go row by row.
    int rows = near.last_row - near.row;
    const int *starts = &grid->starts[near.row * grid->columns];
    int last = rows * grid->columns + near.last_column;
    if (starts[last + 1] - starts[near.first_column] <= POINTS_WORTH_A_ROW * rows) {
        near.last_column = last;
        near.last_row = near.row;
    }
    return near;
}

static inline Nearby pointgrid_near(const PointGrid *grid, Vec2 centre, float margin) {
    return pointgrid_around(grid, centre, centre, margin);
}

// Moves on to the next row's run of points, from `next` to `end`. Not all of them are in the box.
static inline bool nearby_next_row(Nearby *near) {
    if (near->row > near->last_row) {
        return false;
    }
    const int *starts = &near->grid->starts[near->row++ * near->grid->columns];
    near->next = starts[near->first_column];
    near->end = starts[near->last_column + 1];
    return true;
}

// Lists the next points that are in the circle too, but for one, until it has `room` or there are
// no more. It has no branch on whether a point is inside, which no processor could predict.
int nearby_sift(Nearby *near, Circle circle, int except, int *indexes, int room);

// Whether the point that it last gave was added there, for an index that is in the grid twice.
static inline bool nearby_is_at(const Nearby *near, Vec2 at) {
    return vec2_within(near->grid->sorted[near->next - 1].at, at, 0);
}

// Gives the index of the next point, or returns false when there are no more.
static inline bool nearby_next(Nearby *near, int *index) {
    for (;;) {
        while (near->next < near->end) {
            const GridPoint *point = &near->grid->sorted[near->next++];
            Bounds at = {point->at.x, point->at.y, point->at.x, point->at.y};
            if (four_are_zero(at * (Bounds){1, 1, -1, -1} < near->bounds)) {
                *index = point->index;
                return true;
            }
        }
        if (!nearby_next_row(near)) {
            return false;
        }
    }
}
