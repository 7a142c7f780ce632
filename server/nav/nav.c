// Questions put to a baked Nav. Baking is in bake.c.
#include "server/nav/nav.h"

#include "common/map/raycast.h"

static bool obstacle_on_line(const Nav *nav, Vec2 from, Vec2 to) {
    float reach = nav->radius - COLLIDE_GRAZE;
    Nearby near = pointgrid_around(&nav->obstacle_grid, from, to, nav->largest_obstacle + reach);
    for (int i; nearby_next(&near, &i);) {
        Circle body = nav->obstacles[i].body;
        if (segment_within(from, to, body.at, body.radius + reach)) {
            return true;
        }
    }
    return false;
}

bool nav_meets_cover(const Nav *nav, Vec2 from, Vec2 to) {
    Nearby near = pointgrid_around(&nav->obstacle_grid, from, to, nav->largest_obstacle);
    for (int i; nearby_next(&near, &i);) {
        const Obstacle *obstacle = &nav->obstacles[i];
        if (obstacle->is_cover &&
            segment_within(from, to, obstacle->body.at, obstacle->body.radius)) {
            return true;
        }
    }
    return false;
}

bool nav_fits(const Nav *nav, Vec2 point) {
    return !collide_touches(nav->map, point, nav->radius) && !obstacle_on_line(nav, point, point);
}

bool nav_can_walk(const Nav *nav, Vec2 from, Vec2 to) {
    return collide_sweep_clear(nav->map, from, to, nav->radius) && !obstacle_on_line(nav, from, to);
}

// Lower is better: a node that the whole body can walk to beats one that is merely in line.
static float approach_cost(const Nav *nav, Vec2 point, Vec2 place, float best) {
    float distance = vec2_distance(point, place);
    if (distance >= best || nav_can_walk(nav, point, place)) {
        return distance;
    }
    bool in_line = collide_sweep_clear(nav->map, point, place, 2 * COLLIDE_GRAZE);
    return in_line ? distance + 1000 : INFINITY;
}

bool nav_find_node(const Nav *nav, Vec2 point, Node *node) {
    Node centre = nav_node_at(nav, point);
    if (nav_is_free(nav, centre) && nav_can_walk(nav, point, nav_node_position(nav, centre))) {
        *node = centre;
        return true;
    }
    // Far enough to get out from the middle of any obstacle.
    int reach = 1 + (int)((nav->largest_obstacle + nav->radius) / nav->step);
    float best = INFINITY;
    for (int y = centre.y - reach; y <= centre.y + reach; y++) {
        for (int x = centre.x - reach; x <= centre.x + reach; x++) {
            Node other = {x, y};
            float cost = nav_is_free(nav, other)
                             ? approach_cost(nav, point, nav_node_position(nav, other), best)
                             : INFINITY;
            if (cost < best) {
                best = cost;
                *node = other;
            }
        }
    }
    return best < INFINITY;
}

bool nav_plan_trip(const Nav *nav, Vec2 from, Vec2 to, Trip *trip) {
    *trip = (Trip){.work = 1};
    if (!nav_find_node(nav, from, &trip->start)) {
        return false;
    }
    int region = nav_region(nav, trip->start);
    trip->reaches = nav_find_node(nav, to, &trip->end) && nav_region(nav, trip->end) == region;
    if (!trip->reaches) {
        trip->end = nav_node_at(nav, to);
        trip->work += regions_move_into(&nav->regions, region, &trip->end.x, &trip->end.y) / 4;
    }
    trip->goal = nav_node_position(nav, trip->end);
    if (trip->reaches) {
        Vec2 off_the_wall = collide_push_out(nav->map, to, nav->radius);
        trip->goal = nav_can_walk(nav, trip->goal, off_the_wall) ? off_the_wall : trip->goal;
    }
    return true;
}

bool nav_snap(const Nav *nav, Vec2 point, Vec2 *place) {
    *place = point;
    if (nav_fits(nav, point)) {
        return true;
    }
    Node node = nav_node_at(nav, point);
    if (!nav_find_node(nav, point, &node)) {
        if (regions_largest(&nav->regions) == NO_REGION) {
            return false;
        }
        regions_move_into(&nav->regions, regions_largest(&nav->regions), &node.x, &node.y);
    }
    *place = nav_node_position(nav, node);
    return true;
}
