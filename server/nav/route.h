// A path made fit to walk: straight legs at any angle, which keep to the right of narrow places and
// say how much space each has.
#pragma once

#include "server/nav/search.h"

enum {
    MAX_WAYPOINTS = 32
};

// The end of a leg. The first waypoint is only the start of one.
typedef struct Waypoint {
    Vec2 at;
    float left;         // the distance from here to the goal
    int passage : 28;   // which one, if the leg is SPACE_SINGLE
    unsigned space : 4; // a Space
} Waypoint;

typedef struct Route {
    int count; // two or more
    bool cut;  // it stops short of the goal for want of room; plan again from its end
    Waypoint points[MAX_WAYPOINTS];
} Route;

// Smooths the path that `search` has found between the nodes next to `from` and `to`.
// Returns the work done, in the units of a search's budget.
int route_from_search(Route *route, const Search *search, Vec2 from, Vec2 to);

// For a way known to be clear.
void route_straight(Route *route, Vec2 from, Vec2 to);
void route_extend(Route *route, Vec2 to);

void route_copy(Route *to, const Route *from);

// The point from which `left` remains to the goal, or the nearest that the route has to that.
Vec2 route_point_before_end(const Route *route, float left);

static inline Vec2 route_end(const Route *route) {
    return route->points[route->count - 1].at;
}

// The direction of the leg that ends at waypoint `leg`.
static inline Vec2 route_direction(const Route *route, int leg) {
    return vec2_direction(route->points[leg - 1].at, route->points[leg].at);
}
