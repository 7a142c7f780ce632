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

BitGrid bitgrid_transposed(const BitGrid *grid) {
    BitGrid turned = bitgrid_make(grid->height, grid->width);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            bitgrid_set(&turned, y, x, bitgrid_get(grid, x, y));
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
