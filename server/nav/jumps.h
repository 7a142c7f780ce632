// What jump point search would otherwise find out again and again about a grid of free nodes.
#pragma once

#include "server/nav/nav.h"

typedef struct Jumps {
    // Free nodes where no side has just opened, going along rows or (transposed) columns, backwards
    // or forwards. A straight jump passes over these, 64 at a time.
    BitGrid runs[2][2];
    uint8_t *ways;   // for each node, row by row: the bits below
    int point_count; // of the nodes at which a jump can end, or once could
} Jumps;

// A straight jump that way ends at a jump point, and not at a wall.
static inline unsigned way_straight(int axis, int step) {
    return 1u << (2 * axis + (step > 0));
}

// A diagonal step that way cuts no corner.
static inline unsigned way_diagonal(int dx, int dy) {
    return 16u << (2 * (dy > 0) + (dx > 0));
}

// Every node near a lock ends a jump, and so does every corner that a shut one would make. So a
// search finds its way whichever of them are shut. Release with jumps_free.
Jumps jumps_make(const Nav *nav);
void jumps_free(Jumps *jumps);
// After nav_patch and locks_patch, with what the first returned.
void jumps_patch(Jumps *jumps, const Nav *nav, TileBox nodes);
