#include "common/base/bitgrid.h"

#include "common/base/alloc.h"

#include <string.h>

static int word_count(const BitGrid *grid) {
    return grid->stride * (grid->height + 2);
}

BitGrid bitgrid_make(int width, int height) {
    BitGrid grid = {.width = width, .height = height, .stride = width / 64 + 3};
    grid.words = ALLOC(uint64_t, word_count(&grid));
    return grid;
}

BitGrid bitgrid_copy(const BitGrid *grid) {
    BitGrid copy = bitgrid_make(grid->width, grid->height);
    memcpy(copy.words, grid->words, (size_t)word_count(grid) * sizeof *grid->words);
    return copy;
}

// Swaps the two off-diagonal quarters of the square, then of each quarter, and so on down.
static void transpose_square(uint64_t rows[64]) {
    uint64_t mask = UINT32_MAX;
    for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
        for (int y = 0; y < 64; y = (y + half + 1) & ~half) {
            uint64_t differing = (rows[y] >> half ^ rows[y + half]) & mask;
            rows[y] ^= differing << half;
            rows[y + half] ^= differing;
        }
    }
}

BitGrid bitgrid_transposed(const BitGrid *grid) {
    BitGrid turned = bitgrid_make(grid->height, grid->width);
    for (int top = 0; top < grid->height; top += 64) {
        for (int left = 0; left < grid->width; left += 64) {
            uint64_t rows[64] = {0};
            for (int y = top; y < int_min(top + 64, grid->height); y++) {
                rows[y - top] = *bitgrid_word(grid, left, y);
            }
            transpose_square(rows);
            for (int x = left; x < int_min(left + 64, grid->width); x++) {
                *bitgrid_word(&turned, top, x) = rows[x - left];
            }
        }
    }
    return turned;
}

void bitgrid_free(BitGrid *grid) {
    free(grid->words);
    *grid = (BitGrid){0};
}

// Keeps the cells that are the top left corner of a set 2x2 square.
static void shrink(BitGrid *grid) {
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x += 64) {
            *bitgrid_word(grid, x, y) &= bitgrid_window(grid, x + 1, y) &
                                         bitgrid_window(grid, x, y + 1) &
                                         bitgrid_window(grid, x + 1, y + 1);
        }
    }
}

// Makes each set cell the top left corner of a set 2x2 square. Runs backwards, to work in place.
static void swell(BitGrid *grid) {
    for (int y = grid->height - 1; y >= 0; y--) {
        for (int x = (grid->width - 1) / 64 * 64; x >= 0; x -= 64) {
            *bitgrid_word(grid, x, y) |= bitgrid_window(grid, x - 1, y) |
                                         bitgrid_window(grid, x, y - 1) |
                                         bitgrid_window(grid, x - 1, y - 1);
        }
    }
}

BitGrid bitgrid_opened(const BitGrid *grid, int side) {
    BitGrid opened = bitgrid_copy(grid);
    for (int i = 1; i < side; i++) {
        shrink(&opened);
    }
    for (int i = 1; i < side; i++) {
        swell(&opened);
    }
    return opened;
}

void bitgrid_subtract(BitGrid *grid, const BitGrid *other) {
    for (int i = 0; i < word_count(grid); i++) {
        grid->words[i] &= ~other->words[i];
    }
}
