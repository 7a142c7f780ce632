#include "server/sim/ai/doorways.h"

#include "server/sim/ai/follow.h"
#include "server/sim/ai/walk.h"
#include "server/sim/doors.h"

#define ARMS_LENGTH 0.45f // from the edge of a body
#define DEEPEST_GAP 1.0f  // of a longer passage, only this much counts

static bool route_meets(const Sim *sim, int soldier, Box box) {
    const Route *route = &sim->routes[soldier];
    const Walk *walk = &sim->soldiers[soldier].walk;
    const Body *body = &sim->bodies[soldier];
    float berth = (walk->headway.stalls > 0 ? 1.1f : 0.6f) * body->radius;
    Vec2 from = body->at;
    float left = 2 * (body->radius + ARMS_LENGTH);
    for (int leg = walk->leg; leg < route->count && left > 0; leg++) {
        Vec2 to = vec2_add(from, vec2_limit(vec2_sub(route->points[leg].at, from), left));
        if (box_within_segment(box, from, to, berth)) {
            return true;
        }
        left -= vec2_distance(from, route->points[leg].at);
        from = to;
    }
    return false;
}

bool doorways_open_ahead(Sim *sim, int soldier) {
    const Body *body = &sim->bodies[soldier];
    Walk *walk = &sim->soldiers[soldier].walk;
    Nearby near = doors_around(sim, body->at, body->at, body->radius + ARMS_LENGTH);
    for (int door; nearby_next(&near, &door);) {
        Box box = sim->ground->doors[door].box;
        if (!doors_is_shut(sim, door) || !box_within(box, body->at, body->radius + ARMS_LENGTH) ||
            !route_meets(sim, soldier, box)) {
            continue;
        }
        if (task_of(sim, soldier) && task_of(sim, soldier)->opens_nothing) {
            return false;
        }
        if (doors_let_through(sim, door, sim->soldiers[soldier].squad)) {
            doors_open(sim, door, soldier);
        } else if (walk->motion != MOTION_DRIVEN) {
            follow_replan(sim, soldier);
            return false;
        }
    }
    return true;
}

// Returns how many shut doors it meets, other than `except`, and gives the first.
static int meet_doors(const Sim *sim, const Route *route, int except, int *first) {
    int count = 0;
    int last = *first = NOBODY;
    for (const Waypoint *end = route->points + 1; end < route->points + route->count; end++) {
        Nearby near = doors_around(sim, end[-1].at, end->at, 0);
        for (int door; nearby_next(&near, &door);) {
            if (door != except && door != last && doors_is_shut(sim, door) &&
                box_within_segment(sim->ground->doors[door].box, end[-1].at, end->at, 0)) {
                *first = count++ == 0 ? door : *first;
                last = door;
            }
        }
    }
    return count;
}

int doorways_first_on_route(const Sim *sim, const Route *route, int except) {
    int first;
    meet_doors(sim, route, except, &first);
    return first;
}

int doorways_count_on_route(const Sim *sim, const Route *route) {
    return meet_doors(sim, route, NOBODY, &(int){0});
}

// How far the floor goes that way with every door open, up to `most`.
static float floor_along(const Sim *sim, Vec2 from, Vec2 direction, float most) {
    const Tilemap *map = &sim->ground->map;
    float stride = float_min(map->tile_size / 2, 0.1f);
    int steps = 0;
    while (
        (float)steps * stride < most &&
        tile_is_floor(tilemap_at(map, vec2_along(from, direction, (float)(steps + 1) * stride)))) {
        steps++;
    }
    return ((float)steps + 0.5f) * stride;
}

static float span_across(const Sim *sim, Vec2 at, Vec2 axis, float *middle) {
    float ahead = floor_along(sim, at, axis, WIDEST_DOORWAY);
    float behind = floor_along(sim, at, vec2_scale(axis, -1), WIDEST_DOORWAY);
    *middle = (ahead - behind) / 2;
    return ahead + behind;
}

// How far the walls on both sides go on that way.
static float depth_along(const Sim *sim, const Doorway *way, float sign) {
    float depth = 0;
    float ignored;
    for (int step = 1; depth < DEEPEST_GAP; step++) {
        depth = 0.05f * (float)step;
        Vec2 at = vec2_along(way->centre, way->inward, sign * depth);
        if (span_across(sim, at, vec2_right(way->inward), &ignored) > 2 * way->half_width + 0.4f) {
            break;
        }
    }
    return depth;
}

static bool measure_gap(const Sim *sim, Vec2 at, Doorway *way) {
    float middles[2];
    float across_x = span_across(sim, at, vec2(1, 0), &middles[0]);
    float across_y = span_across(sim, at, vec2(0, 1), &middles[1]);
    bool runs_down = across_x < across_y;
    *way = (Doorway){NOBODY, vec2_add(at, runs_down ? vec2(middles[0], 0) : vec2(0, middles[1])),
                     runs_down ? vec2(0, 1) : vec2(1, 0),
                     .half_width = float_min(across_x, across_y) / 2};
    float ahead = depth_along(sim, way, 1);
    float behind = depth_along(sim, way, -1);
    way->centre = vec2_along(way->centre, way->inward, (ahead - behind) / 2);
    way->half_depth = (ahead + behind) / 2;
    return tile_is_floor(tilemap_at(&sim->ground->map, at)) && 2 * way->half_width < WIDEST_DOORWAY;
}

bool doorways_find(const Sim *sim, Vec2 at, Doorway *way) {
    int door = doors_in_cell(sim, cell_at(at));
    if (door == NOBODY) {
        return measure_gap(sim, at, way);
    }
    Box box = sim->ground->doors[door].box;
    Vec2 half = vec2_scale(vec2_sub(box.high, box.low), 0.5f);
    bool is_in_a_wall = measure_gap(sim, box_centre(box), way);
    bool runs_down = is_in_a_wall ? way->inward.y != 0 : half.x >= half.y;
    *way = (Doorway){door, box_centre(box), runs_down ? vec2(0, 1) : vec2(1, 0),
                     float_max(runs_down ? half.x : half.y, is_in_a_wall ? way->half_width : 0),
                     .half_depth = runs_down ? half.y : half.x};
    return true;
}
