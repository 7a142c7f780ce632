#include "server/sim/ai/lanes.h"

#include "common/map/raycast.h"

#define BERTH 0.07f // between a bullet and a friend who stands
// The share of a full-speed walk by which a walking friend may stray from its present course.
#define STRAY 0.6f
#define COVER_STEP 0.7f
#define COVER_DEPTH 1.6f
#define COVER_REACH 1.76f // of those two together

#define LOW_COVER_DEPTH 1.1f

Lane lane_make(const Gear *gun, Vec2 from, Vec2 aim) {
    Vec2 edge = gun->spread > 0 ? vec2_from_degrees(gun->spread / 2) : vec2(1, 0);
    return (Lane){from, aim, vec2_along(aim, vec2_direction(from, aim), LANE_OVERSHOOT), gun->range,
                  edge.y / edge.x};
}

HoldReason lane_check_ground(const Sim *sim, const Lane *lane) {
    if (!vec2_within(lane->from, lane->aim, lane->range)) {
        return HOLD_RANGE;
    }
    return sight_is_clear(sim, lane->from, lane->aim) ? HOLD_NONE : HOLD_WALL;
}

static float width_for(const Lane *lane, Vec2 at, float radius) {
    return radius + BERTH +
           (lane->widening > 0 ? lane->widening * (vec2_distance(lane->from, at) + radius) : 0);
}

bool lane_passes(const Lane *lane, Vec2 at, float radius) {
    return segment_within(lane->from, lane->end, at, width_for(lane, at, radius));
}

// A friend may walk into the lane while the bullet flies, and one who stands may set off.
static bool is_blocked_by(const Sim *sim, const Lane *lane, const Gear *gun, int friend) {
    const Body *body = &sim->bodies[friend];
    if (vec2_is_zero(body->velocity)) {
        return lane_passes(lane, body->at, body->radius);
    }
    float flight = vec2_distance(lane->from, body->at) / gun->speed;
    return segments_within(
        lane->from, lane->end, body->at, vec2_along(body->at, body->velocity, flight),
        width_for(lane, body->at, body->radius) + STRAY * unit_of(sim, friend)->speed * flight);
}

static bool is_behind_something_low(const Tilemap *map, Vec2 place, Vec2 direction) {
    int steps = ceil_to_int(LOW_COVER_DEPTH / float_min(map->tile_size, 0.3f));
    for (int i = 1; i <= steps; i++) {
        Tile tile = tilemap_at(
            map, vec2_along(place, direction, -LOW_COVER_DEPTH * (float)i / (float)steps));
        if (!tile_is_floor(tile)) {
            return tile == TILE_LOW;
        }
    }
    return false;
}

bool lane_finds_no_cover(const Sim *sim, Circle area) {
    return !sim->navs->has_cover &&
           tilemap_is_open(&sim->map, area.at, area.at, area.radius + COVER_REACH);
}

bool lane_has_cover(const Sim *sim, Vec2 place, Vec2 direction) {
    if (lane_finds_no_cover(sim, (Circle){place, 0})) {
        return false;
    }
    if (is_behind_something_low(&sim->map, place, direction) ||
        (sim->navs->has_cover &&
         nav_meets_cover(sim->navs, place, vec2_along(place, direction, -LOW_COVER_DEPTH)))) {
        return true;
    }
    for (int side = -1; side <= 1; side += 2) {
        Vec2 shelter = vec2_along(place, vec2_right(direction), (float)side * COVER_STEP);
        if (raycast_clear(&sim->map, place, shelter) &&
            !raycast_clear(&sim->map, shelter, vec2_along(shelter, direction, -COVER_DEPTH))) {
            return true;
        }
    }
    return false;
}

Vec2 lane_aim(const Sim *sim, int soldier, int foe) {
    const Body *body = &sim->bodies[foe];
    // A bullet flies its first stretch in the tick that it is fired, before anyone moves again.
    float flight =
        vec2_distance(sim->bodies[soldier].at, body->at) / weapon_of(sim, soldier)->speed -
        TICK_SECONDS / 2;
    return vec2_along(body->at, body->velocity,
                      body_is_soldier(sim, foe) ? float_max(flight, 0) : 0);
}

Vec2 lane_aim_at_place(const Sim *sim, Vec2 from, Vec2 place) {
    float share = 1;
    float length = vec2_distance(from, place);
    bool is_in_a_wall = raycast_hits(&sim->map, from, place, &share) && (1 - share) * length < 1;
    return is_in_a_wall
               ? vec2_along(from, vec2_direction(from, place), float_max(share * length - 0.1f, 0))
               : place;
}

HoldReason lane_check_from(const Sim *sim, const Body *self, const Gear *gun, Vec2 aim) {
    Lane lane = lane_make(gun, self->at, aim);
    HoldReason reason = lane_check_ground(sim, &lane);
    if (reason != HOLD_NONE) {
        return reason;
    }
    float longest = gun->range + 2;
    float reach = sim->ground->largest_body + BERTH + lane.widening * longest +
                  (1 + STRAY) * sim->top_speed * longest / gun->speed;
    Vec2 across = vec2_right(vec2_direction(lane.from, lane.end));
    Nearby near = pointgrid_around(friends_grid(sim, self->team), lane.from, lane.end, reach);
    for (int i; nearby_next(&near, &i);) {
        const Body *other = &sim->bodies[i];
        if (fabsf(vec2_dot(vec2_sub(other->at, lane.from), across)) <= reach && other != self &&
            other->hp > 0 && side_spares(sim, self->team, other->team) &&
            is_blocked_by(sim, &lane, gun, i)) {
            return HOLD_FRIEND;
        }
    }
    return HOLD_NONE;
}

// The line to where the foe is and the line to where it will be must both be clear.
static HoldReason check_gun(const Sim *sim, int soldier, int foe) {
    const Body *self = &sim->bodies[soldier];
    const Gear *gun = weapon_of(sim, soldier);
    Vec2 now = sim->bodies[foe].at;
    HoldReason reason =
        vec2_within(self->at, now, gun->range) ? lane_check_from(sim, self, gun, now) : HOLD_RANGE;
    if (reason != HOLD_NONE) {
        return reason;
    }
    Vec2 aim = lane_aim(sim, soldier, foe);
    return vec2_within(now, aim, 0) ? HOLD_NONE : lane_check_from(sim, self, gun, aim);
}

static HoldReason check_blade(const Sim *sim, int soldier, int foe) {
    const Body *self = &sim->bodies[soldier];
    const Body *enemy = &sim->bodies[foe];
    float gap = weapon_of(sim, soldier)->range;
    if (!vec2_within(self->at, enemy->at, fighting_range(sim, soldier) + gap)) {
        return HOLD_RANGE;
    }
    if (!raycast_clear(&sim->map, self->at, enemy->at)) {
        return HOLD_WALL;
    }
    return vec2_within(self->at, enemy->at, self->radius + enemy->radius + gap) ? HOLD_NONE
                                                                                : HOLD_RANGE;
}

HoldReason lane_check(const Sim *sim, int soldier, int foe) {
    return has_gun(sim, soldier) ? check_gun(sim, soldier, foe) : check_blade(sim, soldier, foe);
}
