// The free nodes round a point, nearest by walking first. For finding somewhere to stand.
#pragma once

#include "server/nav/nav.h"

enum {
    MAX_FLOOD_NODES = 8192,
    FLOOD_WINDOW = 256
};

typedef struct FloodNode {
    uint16_t place; // in the window, row by row
    uint16_t steps;
} FloodNode;

// It ends after MAX_FLOOD_NODES, and stays within a square of FLOOD_WINDOW nodes.
typedef struct Flood {
    const Nav *nav;
    Node corner;     // of the window
    int top, bottom; // of its rows that have been copied
    int next, count;
    FloodNode queue[MAX_FLOOD_NODES + 4];
    uint64_t unseen[FLOOD_WINDOW * FLOOD_WINDOW / 64]; // and free
    uint64_t by_doors[FLOOD_WINDOW * FLOOD_WINDOW / 64];
} Flood;

void flood_begin(Flood *flood, const Nav *nav, Vec2 from);

// Gives the next place and the length of the 4-connected walk to it, or returns false. The first
// gives only one node in `stride` each way.
bool flood_next_of(Flood *flood, int stride, Vec2 *place, float *walk);

static inline bool flood_next(Flood *flood, Vec2 *place, float *walk) {
    return flood_next_of(flood, 1, place, walk);
}
