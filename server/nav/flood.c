#include "server/nav/flood.h"
#include "common/map/collide.h"

#include <string.h>

static Node node_in_window(const Flood *flood, int x, int y) {
    return (Node){flood->corner.x + x, flood->corner.y + y};
}

// The nodes were baked with every door open.
static bool is_free_now(const Nav *nav, Node node) {
    return nav_is_free(nav, node) &&
           !(nav->map->has_doors &&
             collide_touches(nav->map, nav_node_position(nav, node), nav->radius));
}

static void visit(Flood *flood, int x, int y, int steps) {
    if (x < 0 || y < 0 || x >= FLOOD_WINDOW || y >= FLOOD_WINDOW ||
        flood->count == MAX_FLOOD_NODES) {
        return;
    }
    uint8_t *seen = &flood->seen[(y * FLOOD_WINDOW + x) / 8];
    uint8_t bit = (uint8_t)(1 << x % 8);
    if (!(*seen & bit) && is_free_now(flood->nav, node_in_window(flood, x, y))) {
        *seen |= bit;
        flood->queue[flood->count++] = (FloodNode){(uint8_t)x, (uint8_t)y, (uint16_t)steps};
    }
}

void flood_begin(Flood *flood, const Nav *nav, Vec2 from) {
    flood->nav = nav;
    flood->next = flood->count = 0;
    Node start;
    if (nav_find_node(nav, from, &start)) {
        memset(flood->seen, 0, sizeof flood->seen);
        flood->corner = (Node){start.x - FLOOD_WINDOW / 2, start.y - FLOOD_WINDOW / 2};
        visit(flood, FLOOD_WINDOW / 2, FLOOD_WINDOW / 2, 0);
    }
}

bool flood_next(Flood *flood, Vec2 *place, float *walk) {
    if (flood->next == flood->count) {
        return false;
    }
    FloodNode at = flood->queue[flood->next++];
    visit(flood, at.x + 1, at.y, at.steps + 1);
    visit(flood, at.x, at.y + 1, at.steps + 1);
    visit(flood, at.x - 1, at.y, at.steps + 1);
    visit(flood, at.x, at.y - 1, at.steps + 1);
    *place = nav_node_position(flood->nav, node_in_window(flood, at.x, at.y));
    *walk = (float)at.steps * flood->nav->step;
    return true;
}
