// The libraries that Sortie is measured beside, each set up as its own examples would.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Tiles of one unit, row by row. Zero is floor, and all outside is wall.
typedef struct PeerGrid {
    int width, height;
    const uint8_t *tiles;
} PeerGrid;

typedef struct PeerPoint {
    float x, y;
} PeerPoint;

typedef struct Detour Detour;
Detour *detour_create(PeerGrid grid, float radius, float speed, int max_agents);
void detour_destroy(Detour *detour);
void detour_add(Detour *detour, PeerPoint at); // agents are numbered from 0
void detour_send(Detour *detour, int agent, PeerPoint goal);
void detour_remove(Detour *detour, int agent);
void detour_step(Detour *detour, float seconds);
PeerPoint detour_position(Detour *detour, int agent);

typedef struct Box2d Box2d;
Box2d *box2d_create(PeerGrid grid);
void box2d_destroy(Box2d *box2d);
bool box2d_is_clear(const Box2d *box2d, PeerPoint from, PeerPoint to);

typedef struct Tcod Tcod;
Tcod *tcod_create(PeerGrid grid);
void tcod_destroy(Tcod *tcod);
double tcod_find_path(Tcod *tcod, int from_x, int from_y, int to_x, int to_y);

#ifdef __cplusplus
}
#endif
