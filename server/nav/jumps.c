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

// A row or, turned, a column, and a way to go along it.
typedef struct Track {
    const BitGrid *open, *clear;
    int axis, line, step;
} Track;

static bool is_set(const Track *track, const BitGrid *grid, int along, int aside) {
    return track->axis ? bitgrid_get(grid, track->line + aside, along)
                       : bitgrid_get(grid, along, track->line + aside);
}

// As find_runs, for one node.
static bool is_run(const Track *track, int at) {
    int behind = at - track->step;
    bool is = is_set(track, track->clear, at, 0) &&
              (!is_set(track, track->open, behind, 0) || is_set(track, track->clear, behind, 0));
    for (int aside = -1; aside <= 1; aside += 2) {
        is &=
            !is_set(track, track->open, at, aside) ||
            (is_set(track, track->clear, behind, aside) && is_set(track, track->clear, at, aside));
    }
    return is;
}

// Goes back through the change, and on for as long as that makes a difference.
static void patch_track(Jumps *jumps, const Track *track, int first, int last) {
    BitGrid *runs = &jumps->runs[track->axis][track->step > 0];
    for (int at = first; at <= last; at++) {
        bitgrid_set(runs, at, track->line, is_run(track, at));
        jumps->point_count += !bitgrid_get(runs, at, track->line) &&
                              is_set(track, track->open, at, 0) &&
                              jumps->point_count < INT32_MAX / 4;
    }
    int width = track->open->width;
    int stride = (track->axis ? width : 1) * track->step;
    uint8_t way = (uint8_t)way_straight(track->axis, track->step);
    for (int at = track->step > 0 ? last : first; at >= 0 && at < runs->width; at -= track->step) {
        uint8_t *ways =
            &jumps->ways[track->axis ? at * width + track->line : track->line * width + at];
        int next = at + track->step;
        bool has = is_set(track, track->open, at, 0) && is_set(track, track->open, next, 0) &&
                   (!bitgrid_get(runs, next, track->line) || (ways[stride] & way));
        if (has == ((*ways & way) != 0) && (at < first || at > last)) {
            break;
        }
        *ways = (uint8_t)(has ? *ways | way : *ways & ~way);
    }
}

void jumps_patch(Jumps *jumps, const Nav *nav, TileBox nodes) {
    const BitGrid *clear = nav->locks.count > 0 ? &nav->locks.clear : &nav->free;
    TileBox near = bitgrid_around(clear, nodes, 1);
    for (int step = -1; step <= 1; step += 2) {
        for (int y = near.top; y <= near.bottom; y++) {
            patch_track(jumps, &(Track){&nav->free, clear, 0, y, step}, near.left, near.right);
        }
        for (int x = near.left; x <= near.right; x++) {
            patch_track(jumps, &(Track){&nav->free, clear, 1, x, step}, near.top, near.bottom);
        }
    }
    for (int y = near.top; y <= near.bottom; y++) {
        for (int x = near.left; x <= near.right; x++) {
            for (int i = 0; i < 4; i++) {
                int dx = i % 2 * 2 - 1;
                int dy = i / 2 * 2 - 1;
                bool has = bitgrid_get(clear, x, y) && bitgrid_get(clear, x + dx, y) &&
                           bitgrid_get(clear, x, y + dy) && bitgrid_get(clear, x + dx, y + dy);
                uint8_t *ways = &jumps->ways[y * clear->width + x];
                *ways =
                    (uint8_t)(has ? *ways | way_diagonal(dx, dy) : *ways & ~way_diagonal(dx, dy));
            }
        }
    }
}

void jumps_free(Jumps *jumps) {
    for (int i = 0; i < 4; i++) {
        bitgrid_free(&jumps->runs[i / 2][i % 2]);
    }
    free(jumps->ways);
}
