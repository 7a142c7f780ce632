#include "server/sim/ai/way.h"

#include "server/sim/ai/walk.h"

#define WAY_LENGTH 6.0f

Way way_of(const Sim *sim, int passer) {
    const Route *route = &sim->routes[passer];
    Way way = {1, {sim->bodies[passer].at}};
    float length = 0;
    for (int leg = sim->soldiers[passer].walk.leg;
         leg < route->count && way.count < MAX_WAY_POINTS && length < WAY_LENGTH; leg++) {
        length += vec2_distance(way.points[way.count - 1], route->points[leg].at);
        way.points[way.count++] = route->points[leg].at;
    }
    return way;
}

Foot way_foot(const Way *way, Vec2 point) {
    Foot foot = {.distance = INFINITY, .leg = 1};
    for (int leg = 1; leg < way->count; leg++) {
        Vec2 nearest = segment_nearest(way->points[leg - 1], way->points[leg], point);
        // Near a corner the later leg wins, so that a soldier walking ahead gets round it.
        if (vec2_distance(nearest, point) <= foot.distance + 0.05f) {
            foot = (Foot){nearest, vec2_direction(way->points[leg - 1], way->points[leg]),
                          vec2_distance(nearest, point), leg};
        }
    }
    return foot;
}

static bool is_taken(const Neighbours *near, Vec2 at, Vec2 place) {
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        if (other->standing && vec2_dot(vec2_sub(other->at, at), vec2_sub(place, at)) > 0 &&
            segment_within(at, place, other->at, 0.9f * other->touching)) {
            return true;
        }
    }
    return false;
}

bool way_find_refuge(const Nav *nav, float touching, Vec2 at, const Way *way, const Foot *foot,
                     const Neighbours *near, Vec2 *refuge) {
    float radius = nav->radius;
    Vec2 out = vec2_scale(vec2_right(foot->direction), touching + WIDE_BERTH + 0.03f);
    out = vec2_dot(vec2_sub(at, foot->at), out) >= 0 ? out : vec2_scale(out, -1);
    for (int i = 0; i < 4; i++) {
        Vec2 beside = vec2_along(foot->at, foot->direction, i % 2 ? 2 * radius : 0);
        *refuge = vec2_along(beside, out, i < 2 ? 1 : -1);
        *refuge = collide_slide(nav->map, at, vec2_sub(*refuge, at), radius);
        if (way_foot(way, *refuge).distance >= touching && !is_taken(near, at, *refuge) &&
            walk_is_clear(nav, at, *refuge)) {
            return true;
        }
    }
    return false;
}

bool way_find_wall_to_hug(const Nav *nav, float touching, Vec2 at, const Foot *foot, Vec2 *place) {
    float radius = nav->radius;
    Vec2 right = vec2_right(foot->direction);
    Vec2 wall;
    *place = collide_slide(nav->map, at, vec2_scale(right, -3 * radius), radius);
    if (!collide_nearest(nav->map, *place, 1.1f * radius, &wall)) {
        return false;
    }
    Vec2 outward = vec2_direction(wall, *place);
    *place = vec2_along(at, outward, vec2_dot(vec2_sub(*place, at), outward));
    return vec2_dot(outward, right) > 0.7f && nav_fits(nav, *place) &&
           !collide_touches(nav->map, vec2_along(*place, outward, 0.99f * touching),
                            touching - radius);
}

Vec2 way_point_ahead(const Way *way, const Foot *foot) {
    Vec2 corner = way->points[foot->leg];
    bool turns = foot->leg + 1 < way->count && vec2_within(foot->at, corner, 0.8f);
    return turns ? corner : vec2_along(foot->at, foot->direction, 0.8f);
}
