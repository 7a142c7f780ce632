#include "server/nav/jumps.h"

#include "common/base/alloc.h"

static BitGrid find_runs(const BitGrid *open, const BitGrid *clear, int step) {
    BitGrid runs = bitgrid_copy(clear);
    for (int y = 0; y < open->height; y++) {
        for (int x = 0; x < open->width; x += 64) {
            *bitgrid_word(&runs, x, y) &=
                ~bitgrid_window(open, x - step, y) | bitgrid_window(clear, x - step, y);
            for (int side = y - 1; side <= y + 1; side += 2) {
                *bitgrid_word(&runs, x, y) &=
                    ~bitgrid_window(open, x, side) |
                    (bitgrid_window(clear, x - step, side) & bitgrid_window(clear, x, side));
            }
        }
    }
    return runs;
}

// Goes back from each jump point, over all the nodes that a jump to it could start from.
static void mark_straight_ways(Jumps *jumps, const BitGrid *open, int axis, int step) {
    const BitGrid *runs = &jumps->runs[axis][step > 0];
    for (int y = 0; y < open->height; y++) {
        for (int first = 0; first < open->width; first += 64) {
            for (uint64_t points = *bitgrid_word(open, first, y) & ~*bitgrid_word(runs, first, y);
                 points; points &= points - 1) {
                jumps->point_count++;
                for (int x = first + __builtin_ctzll(points) - step; bitgrid_get(open, x, y);
                     x -= step) {
                    jumps->ways[axis ? x * open->height + y : y * open->width + x] |=
                        (uint8_t)way_straight(axis, step);
                    if (!bitgrid_get(runs, x, y)) {
                        break;
                    }
                }
            }
        }
    }
}

static void mark_diagonal_ways(Jumps *jumps, const BitGrid *open, int dx, int dy) {
    for (int y = 0; y < open->height; y++) {
        for (int first = 0; first < open->width; first += 64) {
            uint64_t steps = *bitgrid_word(open, first, y) & bitgrid_window(open, first + dx, y) &
                             bitgrid_window(open, first, y + dy) &
                             bitgrid_window(open, first + dx, y + dy);
            for (; steps; steps &= steps - 1) {
                jumps->ways[y * open->width + first + __builtin_ctzll(steps)] |=
                    (uint8_t)way_diagonal(dx, dy);
            }
        }
    }
}

Jumps jumps_make(const Nav *nav) {
    const BitGrid *free_nodes = &nav->free;
    const BitGrid *clear = nav->locks.count > 0 ? &nav->locks.clear : free_nodes;
    BitGrid clear_turned = bitgrid_transposed(clear);
    Jumps jumps = {.ways = ALLOC(uint8_t, free_nodes->width * free_nodes->height)};
    BitGrid turned = bitgrid_transposed(free_nodes);
    for (int axis = 0; axis < 2; axis++) {
        const BitGrid *open = axis ? &turned : free_nodes;
        for (int step = -1; step <= 1; step += 2) {
            jumps.runs[axis][step > 0] = find_runs(open, axis ? &clear_turned : clear, step);
            mark_straight_ways(&jumps, open, axis, step);
            mark_diagonal_ways(&jumps, clear, step, 2 * axis - 1);
        }
    }
    bitgrid_free(&turned);
    bitgrid_free(&clear_turned);
    return jumps;
}

void jumps_free(Jumps *jumps) {
    for (int i = 0; i < 4; i++) {
        bitgrid_free(&jumps->runs[i / 2][i % 2]);
    }
    free(jumps->ways);
}
