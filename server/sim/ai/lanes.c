#include "server/sim/ai/lanes.h"

#include "common/map/raycast.h"

#define BERTH 0.07f // between a bullet and a friend who stands
// The share of a full-speed walk by which a walking friend may stray from its present course.
#define STRAY 0.6f
#define COVER_STEP 0.7f
#define COVER_DEPTH 1.6f

Lane lane_make(Vec2 from, Vec2 aim) {
    return (Lane){from, aim, vec2_along(aim, vec2_direction(from, aim), LANE_OVERSHOOT)};
}

HoldReason lane_check_ground(const Sim *sim, const Lane *lane) {
    if (!vec2_within(lane->from, lane->aim, sim->rules.weapon_range)) {
        return HOLD_RANGE;
    }
    return raycast_clear(&sim->map, lane->from, lane->aim) ? HOLD_NONE : HOLD_WALL;
}

bool lane_is_blocked_by(const Sim *sim, const Lane *lane, Vec2 at, Vec2 velocity, float margin) {
    float width = sim->rules.soldier_radius + BERTH + margin;
    if (vec2_is_zero(velocity)) {
        return segment_within(lane->from, lane->end, at, width);
    }
    float flight = vec2_distance(lane->from, at) / sim->rules.bullet_speed;
    return segments_within(lane->from, lane->end, at, vec2_along(at, velocity, flight),
                           width + STRAY * sim->rules.soldier_speed * flight);
}

bool lane_has_cover(const Sim *sim, Vec2 place, Vec2 direction) {
    for (int side = -1; side <= 1; side += 2) {
        Vec2 shelter = vec2_along(place, vec2_right(direction), (float)side * COVER_STEP);
        if (raycast_clear(&sim->map, place, shelter) &&
            !raycast_clear(&sim->map, shelter, vec2_along(shelter, direction, -COVER_DEPTH))) {
            return true;
        }
    }
    return false;
}

Vec2 lane_aim(const Sim *sim, Vec2 from, int foe) {
    const Body *body = &sim->bodies[foe];
    // A bullet flies its first stretch in the tick that it is fired, before anyone moves again.
    float flight = vec2_distance(from, body->at) / sim->rules.bullet_speed - TICK_SECONDS / 2;
    return vec2_along(body->at, body->velocity,
                      body_is_soldier(sim, foe) ? float_max(flight, 0) : 0);
}

static HoldReason check_one_lane(const Sim *sim, int soldier, Vec2 aim) {
    const Body *self = &sim->bodies[soldier];
    Lane lane = lane_make(self->at, aim);
    HoldReason reason = lane_check_ground(sim, &lane);
    if (reason != HOLD_NONE) {
        return reason;
    }
    float longest_flight = (sim->rules.weapon_range + 2) / sim->rules.bullet_speed;
    float reach = self->radius + BERTH + (1 + STRAY) * sim->rules.soldier_speed * longest_flight;
    Vec2 across = vec2_right(vec2_direction(lane.from, lane.end));
    Nearby near = pointgrid_around(&sim->grids.soldiers, lane.from, lane.end, reach);
    for (int i; nearby_next(&near, &i);) {
        const Body *other = &sim->bodies[i];
        if (fabsf(vec2_dot(vec2_sub(other->at, lane.from), across)) <= reach && i != soldier &&
            other->hp > 0 && other->team == self->team &&
            lane_is_blocked_by(sim, &lane, other->at, other->velocity, 0)) {
            return HOLD_FRIEND;
        }
    }
    return HOLD_NONE;
}

// The line to where the foe is and the line to where it will be must both be clear.
HoldReason lane_check(const Sim *sim, int soldier, int foe) {
    Vec2 now = sim->bodies[foe].at;
    Vec2 aim = lane_aim(sim, sim->bodies[soldier].at, foe);
    HoldReason reason = check_one_lane(sim, soldier, now);
    return reason == HOLD_NONE && !vec2_within(now, aim, 0) ? check_one_lane(sim, soldier, aim)
                                                            : reason;
}

HoldReason lane_check_blade(const Sim *sim, int soldier, int foe) {
    const Body *self = &sim->bodies[soldier];
    const Body *enemy = &sim->bodies[foe];
    if (!vec2_within(self->at, enemy->at, sim->rules.weapon_range + sim->rules.blade_reach)) {
        return HOLD_RANGE;
    }
    if (!raycast_clear(&sim->map, self->at, enemy->at)) {
        return HOLD_WALL;
    }
    float reach = self->radius + enemy->radius + sim->rules.blade_reach;
    return vec2_within(self->at, enemy->at, reach) ? HOLD_NONE : HOLD_RANGE;
}
