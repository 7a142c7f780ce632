// The lattice path is walked node by node and cut into stretches of one kind of space. Its corners,
// and a pin at each end of a narrow stretch, are then pulled taut like a string: a corner may be
// dropped, a pin may not.
#include "server/nav/route.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LOOSE_POINTS = 12,
    SWEEP_WORK = 4
};

#define LANE_FREE_ENDS 1.4f // this near its start and goal, a path does not change lanes
#define SHORTEST_LANE 0.5f
#define SAME_POINT 0.05f

typedef enum Across {
    ACROSS_NONE, // a junction, a passage or open ground: there are no lanes
    ACROSS_X,    // a corridor that runs north and south
    ACROSS_Y,
} Across;

typedef struct Step {
    Node node;
    Space space;
    Across across;
} Step;

// A place on the lattice path.
typedef struct Cursor {
    int corner; // the next one
    Node node;
} Cursor;

typedef struct Builder {
    const Search *search;
    const Nav *nav;
    Route *route;
    Waypoint loose[MAX_LOOSE_POINTS]; // not yet taut; each can be walked to from the one before
    int loose_count;
    int work;
} Builder;

static void push_waypoint(Route *route, Waypoint point) {
    if (route->count > 1 && vec2_within(route_end(route), point.at, SAME_POINT)) {
        route->points[route->count - 1].at = point.at;
    } else if (route->count == MAX_WAYPOINTS) {
        route->cut = true;
    } else if (route->count != 1 || !vec2_within(route_end(route), point.at, SAME_POINT)) {
        route->points[route->count++] = point;
    }
}

static bool can_cut_across(const Builder *builder, Vec2 from, Vec2 to) {
    return nav_can_walk(builder->nav, from, to) && !search_is_barred(builder->search, from, to);
}

// Makes one leg, to the farthest loose point that can be walked to in a straight line.
static void pull_one_leg(Builder *builder) {
    int chosen = builder->loose_count - 1;
    Vec2 anchor = route_end(builder->route);
    for (; chosen > 0 && !can_cut_across(builder, anchor, builder->loose[chosen].at); chosen--) {
        builder->work += SWEEP_WORK;
    }
    Waypoint leg = builder->loose[0];
    for (int i = 1; i <= chosen; i++) {
        leg = builder->loose[i].space > leg.space ? builder->loose[i] : leg;
    }
    leg.at = builder->loose[chosen].at;
    push_waypoint(builder->route, leg);
    builder->loose_count -= chosen + 1;
    memmove(builder->loose, &builder->loose[chosen + 1], (size_t)builder->loose_count * sizeof leg);
}

// `step` says what the way to the point is like.
static void add_loose(Builder *builder, Vec2 at, Step step) {
    if (builder->loose_count == MAX_LOOSE_POINTS) {
        pull_one_leg(builder);
    }
    int passage = regions_at(&builder->nav->passages, step.node.x, step.node.y);
    builder->loose[builder->loose_count++] =
        (Waypoint){.at = at, .passage = passage & 0x7ffffff, .space = step.space & 3u};
}

static void add_pin(Builder *builder, Vec2 at, Step step) {
    add_loose(builder, at, step);
    while (builder->loose_count > 0) {
        pull_one_leg(builder);
    }
}

// Free nodes in a line from `node`, not counting it, up to the number that makes a way open.
static int free_run(const Nav *nav, Node node, int dx, int dy) {
    int run = 0;
    for (Node next = {node.x + dx, node.y + dy};
         run < nav->open_nodes && nav_is_free(nav, next) &&
         nav_is_near_lock(nav, next) <= nav_is_near_lock(nav, node);
         run++) {
        next = (Node){next.x + dx, next.y + dy};
    }
    return run;
}

static bool is_near_an_end(const Builder *builder, Node node) {
    const Search *search = builder->search;
    Vec2 at = nav_node_position(builder->nav, node);
    return vec2_within(at, nav_node_position(builder->nav, search->corners[0]), LANE_FREE_ENDS) ||
           vec2_within(at, nav_node_position(builder->nav, search->goal), LANE_FREE_ENDS);
}

static Step step_at(const Builder *builder, Node node) {
    const Nav *nav = builder->nav;
    Step step = {node, nav_space(nav, node), ACROSS_NONE};
    if (step.space == SPACE_NARROW && !is_near_an_end(builder, node)) {
        bool x = 1 + free_run(nav, node, 1, 0) + free_run(nav, node, -1, 0) < nav->open_nodes;
        bool y = 1 + free_run(nav, node, 0, 1) + free_run(nav, node, 0, -1) < nav->open_nodes;
        step.across = x == y ? ACROSS_NONE : x ? ACROSS_X : ACROSS_Y;
    }
    return step;
}

// False at the goal.
static bool cursor_advance(const Search *search, Cursor *cursor) {
    if (cursor->corner == search->corner_count) {
        return false;
    }
    Node to = search->corners[cursor->corner];
    cursor->node.x += int_sign(to.x - cursor->node.x);
    cursor->node.y += int_sign(to.y - cursor->node.y);
    cursor->corner += cursor->node.x == to.x && cursor->node.y == to.y;
    return true;
}

// A run of steps of one kind, and the step on each side. At an end of the path, that is its own.
typedef struct RouteStretch {
    Step before, first, last, after;
    Cursor start, end;
    int length;
    bool ends_path;
} RouteStretch;

static RouteStretch measure_stretch(Builder *builder, Cursor start, Step before) {
    Step first = step_at(builder, start.node);
    RouteStretch stretch = {before, first, first, first, start, start, 1, false};
    for (Cursor next = start; cursor_advance(builder->search, &next); stretch.length++) {
        stretch.after = step_at(builder, next.node);
        if (stretch.after.space != first.space || stretch.after.across != first.across) {
            return stretch;
        }
        stretch.last = stretch.after;
        stretch.end = next;
    }
    stretch.ends_path = true;
    return stretch;
}

// From a node of a corridor to the middle of the half that is on the right when going `forward`.
static Vec2 offset_to_lane(const Nav *nav, Step step, Vec2 forward) {
    Vec2 right = vec2_right(forward);
    float to_right = (float)free_run(nav, step.node, (int)right.x, (int)right.y) * nav->step;
    float to_left = (float)free_run(nav, step.node, -(int)right.x, -(int)right.y) * nav->step;
    float span = to_right + to_left;
    float from_middle = float_min(span / 2, (span + nav->step + 2 * nav->radius) / 4);
    return vec2_scale(right, (to_right - to_left) / 2 + from_middle);
}

// The way that a stretch goes along its corridor; zero if it has no lanes or only crosses them.
static Vec2 lane_direction(const Builder *builder, const RouteStretch *stretch) {
    int dx = stretch->after.node.x - stretch->before.node.x;
    int dy = stretch->after.node.y - stretch->before.node.y;
    Across across = stretch->first.across;
    if (across == ACROSS_NONE || (float)stretch->length * builder->nav->step < SHORTEST_LANE) {
        return vec2(0, 0);
    }
    if (across == ACROSS_X) {
        return vec2(0, abs(dy) >= abs(dx) ? (float)int_sign(dy) : 0);
    }
    return vec2(abs(dx) >= abs(dy) ? (float)int_sign(dx) : 0, 0);
}

// Where a lane starts or ends: in line with it at the node `outside`, so that soldiers sort
// themselves before the mouth, or failing that at the node `inside`. Gives that node's place too.
static Vec2 lane_end(const Builder *builder, Step inside, Step outside, Vec2 forward, Vec2 *base) {
    const Nav *nav = builder->nav;
    *base = nav_node_position(nav, inside.node);
    Vec2 lane = vec2_add(*base, offset_to_lane(nav, inside, forward));
    Vec2 beyond = nav_node_position(nav, outside.node);
    Vec2 mouth = vec2_along(lane, forward, vec2_dot(vec2_sub(beyond, lane), forward));
    if (outside.space != SPACE_SINGLE && outside.across == ACROSS_NONE &&
        nav_can_walk(nav, lane, mouth) && nav_can_walk(nav, beyond, mouth)) {
        *base = beyond;
        return mouth;
    }
    return lane;
}

static void add_corners(Builder *builder, const RouteStretch *stretch) {
    Vec2 first = nav_node_position(builder->nav, stretch->first.node);
    add_loose(builder, first, stretch->first);
    for (int i = stretch->start.corner; i < stretch->end.corner; i++) {
        add_loose(builder, nav_node_position(builder->nav, builder->search->corners[i]),
                  stretch->first);
        builder->work++;
    }
    add_loose(builder, nav_node_position(builder->nav, stretch->last.node), stretch->first);
}

// Each pin is preceded and followed by the node that it was moved from, so the chain never breaks.
static void add_lane(Builder *builder, const RouteStretch *stretch, Vec2 forward) {
    Vec2 base;
    Vec2 entry = lane_end(builder, stretch->first, stretch->before, forward, &base);
    add_loose(builder, base, stretch->before);
    add_pin(builder, entry, stretch->before);
    add_loose(builder, base, stretch->first);
    Vec2 leave = lane_end(builder, stretch->last, stretch->after, forward, &base);
    if (can_cut_across(builder, entry, leave)) {
        builder->loose_count = 0;
    } else {
        add_corners(builder, stretch);
        add_loose(builder, base, stretch->first);
    }
    add_pin(builder, leave, stretch->first);
    add_loose(builder, base, stretch->after.space == SPACE_SINGLE ? stretch->last : stretch->after);
}

static void add_passage(Builder *builder, const RouteStretch *stretch) {
    if (stretch->before.space != SPACE_SINGLE) {
        add_pin(builder, nav_node_position(builder->nav, stretch->before.node), stretch->before);
    }
    add_corners(builder, stretch);
    if (!stretch->ends_path) {
        add_pin(builder, nav_node_position(builder->nav, stretch->after.node), stretch->first);
    }
}

static void add_stretch(Builder *builder, const RouteStretch *stretch) {
    Vec2 forward = lane_direction(builder, stretch);
    builder->work += 1 + stretch->length / 8;
    if (stretch->first.space == SPACE_SINGLE) {
        add_passage(builder, stretch);
    } else if (vec2_is_zero(forward)) {
        add_corners(builder, stretch);
    } else {
        add_lane(builder, stretch, forward);
    }
}

static void measure_legs(Route *route, float beyond_the_end) {
    route->points[route->count - 1].left = beyond_the_end;
    for (int i = route->count - 1; i > 0; i--) {
        Waypoint *point = &route->points[i];
        point[-1].left = point->left + vec2_distance(point[-1].at, point->at);
    }
}

int route_from_search(Route *route, const Search *search, Vec2 from, Vec2 to) {
    Builder builder = {.search = search, .nav = search->nav, .route = route};
    route_straight(route, from, to);
    route->count = 1;
    Cursor cursor = {1, search->corners[0]};
    RouteStretch stretch = {.last = step_at(&builder, cursor.node)};
    do {
        stretch = measure_stretch(&builder, cursor, stretch.last);
        add_stretch(&builder, &stretch);
        cursor = stretch.end;
    } while (!route->cut && cursor_advance(search, &cursor));
    add_pin(&builder, to, stretch.last);
    route->count = int_max(route->count, 2); // the goal was too near to make a leg
    measure_legs(route, route->cut ? vec2_distance(route_end(route), to) : 0);
    return builder.work;
}

void route_straight(Route *route, Vec2 from, Vec2 to) {
    route->count = 1;
    route->cut = false;
    route->points[0] = (Waypoint){.at = from};
    route_extend(route, to);
}

void route_extend(Route *route, Vec2 to) {
    route->points[route->count++] = (Waypoint){.at = to};
    measure_legs(route, 0);
}

Vec2 route_point_before_end(const Route *route, float left) {
    int leg = route->count - 1;
    while (leg > 1 && route->points[leg - 1].left < left) {
        leg--;
    }
    const Waypoint *end = &route->points[leg];
    float back = float_clamp(left, end->left, end[-1].left) - end->left;
    return vec2_along(end->at, route_direction(route, leg), -back);
}

void route_copy(Route *to, const Route *from) {
    memcpy(to, from, offsetof(Route, points) + (size_t)from->count * sizeof(Waypoint));
}
