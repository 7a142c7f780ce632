// One bit a cell. A border of zeros surrounds the grid, so scans stop by themselves at its edge.
#pragma once

#include "common/base/box.h"
#include "common/base/scalar.h"

typedef struct BitGrid {
    int width, height;
    int stride; // words a row, the border included
    uint64_t *words;
} BitGrid;

// All zeros. Release with bitgrid_free.
BitGrid bitgrid_make(int width, int height);
BitGrid bitgrid_transposed(const BitGrid *grid);
void bitgrid_free(BitGrid *grid);

static inline uint64_t *bitgrid_word(const BitGrid *grid, int x, int y) {
    return &grid->words[(y + 1) * grid->stride + ((x + 64) >> 6)];
}

// False anywhere outside the grid.
static inline bool bitgrid_get(const BitGrid *grid, int x, int y) {
    bool inside = (unsigned)x < (unsigned)grid->width && (unsigned)y < (unsigned)grid->height;
    return inside && (*bitgrid_word(grid, x, y) >> (x & 63) & 1);
}

static inline void bitgrid_set(BitGrid *grid, int x, int y, bool value) {
    uint64_t *word = bitgrid_word(grid, x, y);
    *word = (*word & ~(UINT64_C(1) << (x & 63))) | (uint64_t)value << (x & 63);
}

#define NO_CELLS ((TileBox){INT32_MAX, INT32_MAX, -1, -1})

// Sets it, and stretches `changed` over it if that is news.
static inline void bitgrid_change(BitGrid *grid, int x, int y, bool value, TileBox *changed) {
    if (bitgrid_get(grid, x, y) != value) {
        bitgrid_set(grid, x, y, value);
        *changed = (TileBox){int_min(changed->left, x), int_min(changed->top, y),
                             int_max(changed->right, x), int_max(changed->bottom, y)};
    }
}

// The box with that many more cells on each side, as far as the grid has them.
static inline TileBox bitgrid_around(const BitGrid *grid, TileBox box, int margin) {
    return (TileBox){int_max(box.left - margin, 0), int_max(box.top - margin, 0),
                     int_min(box.right + margin, grid->width - 1),
                     int_min(box.bottom + margin, grid->height - 1)};
}

// Cells x to x + 63 of a row, cell x in bit 0. Allowed: x from -64 to width, y from -1 to height.
static inline uint64_t bitgrid_window(const BitGrid *grid, int x, int y) {
    const uint64_t *word = bitgrid_word(grid, x, y);
    int shift = x & 63;
    return word[0] >> shift | word[1] << 1 << (63 - shift);
}

// The first cell of a row from `x` to `last` that has `value`, or last + 1. All are in the grid.
static inline int bitgrid_find(const BitGrid *grid, int x, int last, int y, bool value) {
    for (; x <= last; x += 64) {
        uint64_t found = bitgrid_window(grid, x, y) ^ (value ? 0 : UINT64_MAX);
        if (found) {
            return int_min(x + __builtin_ctzll(found), last + 1);
        }
    }
    return last + 1;
}

// The set cells that lie in some fully set square of `side` cells: what is left once everything
// thinner than that square is rubbed out.
BitGrid bitgrid_opened(const BitGrid *grid, int side);

// Clears in `grid` every cell that is set in `other`, which has the same size.
void bitgrid_subtract(BitGrid *grid, const BitGrid *other);
BitGrid bitgrid_copy(const BitGrid *grid);
