#include "server/nav/flood.h"

#include "common/map/collide.h"

static Node node_in_window(const Flood *flood, int place) {
    return (Node){flood->corner.x + place % FLOOD_WINDOW, flood->corner.y + place / FLOOD_WINDOW};
}

static uint64_t window_of(const BitGrid *grid, Node first) {
    bool is_near = first.x > -64 && first.x < grid->width && first.y >= 0 && first.y < grid->height;
    return is_near ? bitgrid_window(grid, first.x, first.y) : 0;
}

// A row is copied as the flood comes to it, since most floods are small.
static void copy_row(Flood *flood, int row) {
    for (int place = row * FLOOD_WINDOW; place < (row + 1) * FLOOD_WINDOW; place += 64) {
        flood->unseen[place / 64] = window_of(&flood->nav->free, node_in_window(flood, place));
        flood->by_doors[place / 64] =
            window_of(&flood->nav->by_doors, node_in_window(flood, place));
    }
}

// The nodes were baked with every door open.
static bool is_in_shut_door(const Flood *flood, int place) {
    const Nav *nav = flood->nav;
    return collide_touches(nav->map, nav_node_position(nav, node_in_window(flood, place)),
                           nav->radius);
}

// Whether a node is new is a coin toss to the processor, so it is written to the queue regardless.
static inline int visit(Flood *flood, int count, unsigned place, int steps) {
    uint64_t bit = flood->unseen[place / 64] & UINT64_C(1) << place % 64;
    flood->unseen[place / 64] ^= bit;
    if (bit & flood->by_doors[place / 64] && is_in_shut_door(flood, (int)place)) {
        return count;
    }
    flood->queue[count] = (FloodNode){(uint16_t)place, (uint16_t)steps};
    return count + (bit != 0);
}

static void spread(Flood *flood, FloodNode from) {
    unsigned x = from.place % FLOOD_WINDOW;
    int y = from.place / FLOOD_WINDOW;
    if (y == flood->top && y > 0) {
        copy_row(flood, --flood->top);
    }
    if (y == flood->bottom && y < FLOOD_WINDOW - 1) {
        copy_row(flood, ++flood->bottom);
    }
    // At the window's edge it visits itself again, which does nothing.
    int count =
        visit(flood, flood->count, from.place + (unsigned)(x < FLOOD_WINDOW - 1), from.steps + 1);
    count =
        visit(flood, count, from.place + (y < flood->bottom ? FLOOD_WINDOW : 0u), from.steps + 1);
    count = visit(flood, count, from.place - (unsigned)(x > 0), from.steps + 1);
    count = visit(flood, count, from.place - (y > flood->top ? FLOOD_WINDOW : 0u), from.steps + 1);
    flood->count = int_min(count, MAX_FLOOD_NODES);
}

void flood_begin(Flood *flood, const Nav *nav, Vec2 from) {
    const int middle = FLOOD_WINDOW / 2;
    flood->nav = nav;
    flood->next = flood->count = 0;
    Node start;
    if (nav_find_node(nav, from, &start)) {
        flood->corner = (Node){start.x - middle, start.y - middle};
        copy_row(flood, flood->top = flood->bottom = middle);
        flood->count = visit(flood, 0, (unsigned)(middle * FLOOD_WINDOW + middle), 0);
    }
}

bool flood_next_of(Flood *flood, int stride, Vec2 *place, float *walk) {
    while (flood->next < flood->count) {
        FloodNode at = flood->queue[flood->next++];
        spread(flood, at);
        Node node = node_in_window(flood, at.place);
        if (stride == 1 || (node.x % stride | node.y % stride) == 0) {
            *place = nav_node_position(flood->nav, node);
            *walk = (float)at.steps * flood->nav->step;
            return true;
        }
    }
    return false;
}
