// The free nodes round a point, nearest by walking first. For finding somewhere to stand.
#pragma once

#include "server/nav/nav.h"

enum {
    MAX_FLOOD_NODES = 8192,
    FLOOD_WINDOW = 256
};

typedef struct FloodNode {
    uint8_t x, y; // within the window
    uint16_t steps;
} FloodNode;

// It ends after MAX_FLOOD_NODES, and stays within a square of FLOOD_WINDOW nodes.
typedef struct Flood {
    const Nav *nav;
    Node corner; // of the window
    int next, count;
    FloodNode queue[MAX_FLOOD_NODES];
    uint8_t seen[FLOOD_WINDOW * FLOOD_WINDOW / 8];
} Flood;

void flood_begin(Flood *flood, const Nav *nav, Vec2 from);

// Gives the next place and the length of the 4-connected walk to it, or returns false.
bool flood_next(Flood *flood, Vec2 *place, float *walk);
