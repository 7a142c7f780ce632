#include "server/sim/ai/steering.h"

#include "server/sim/ai/traffic.h"
#include "server/sim/ai/yield.h"

#define CLEARANCE 0.03f     // left between bodies when going round one
#define PERSONAL_SPACE 0.1f // between bodies that walk together
#define WALL_MARGIN 0.12f
#define ONCOMING (-0.5f)  // the cosine between two headings, below which they meet head on
#define CREEP 0.12f       // the share of full speed that nobody brakes below
#define TURN_A_TICK 0.55f // the share of full speed by which the velocity may change
#define FINAL_APPROACH 0.45f
#define SHARPEST_DETOUR (-0.7f) // the cosine of the turn away from the aim

enum {
    KEEP_RIGHT_TICKS = 12,
    OTHER_SIDE_TICKS = 6, // how often a soldier who has come to a halt tries the other way round
    ASK_IDLE_TICKS = 24,  // after this long behind someone who stands, going round is not working
};

typedef struct Steer {
    Sim *sim;
    int soldier;
    const Nav *nav;
    const Neighbours *near;
    Vec2 at, direction;
    float speed, full_speed;
    float look; // how far ahead a body counts as in the way
} Steer;

static const Neighbour *first_in_way(const Steer *steer, Vec2 direction, const Neighbour *except) {
    const Neighbour *first = NULL;
    Vec2 end = vec2_along(steer->at, direction, steer->look);
    for (int i = 0; i < steer->near->count; i++) {
        const Neighbour *other = &steer->near->all[i];
        if (other->standing && other != except &&
            vec2_dot(vec2_sub(other->at, steer->at), direction) > 0.01f &&
            segment_within(steer->at, end, other->at, other->touching - CLEARANCE) &&
            (!first || other->distance < first->distance)) {
            first = other;
        }
    }
    return first;
}

// Whether the walls leave room to pass a body on one side: 1 for the right, -1 for the left.
static bool has_room_beside(const Steer *steer, const Neighbour *other, int side) {
    const Sim *sim = steer->sim;
    float radius = steer->nav->radius;
    Vec2 beside =
        vec2_along(other->at, vec2_right(steer->direction), (float)side * other->touching);
    return collide_sweep_clear(&sim->map, beside,
                               vec2_along(beside, steer->direction, 1.5f * radius), 0.9f * radius);
}

static Vec2 tangent(const Steer *steer, const Neighbour *other, int side) {
    float sine = float_min(1, (other->touching + CLEARANCE) / float_max(other->distance, 1e-3f));
    return vec2_rotate(vec2_direction(steer->at, other->at),
                       vec2(sqrtf(1 - sine * sine), (float)side * sine));
}

// Any way through a group of standing bodies grazes one of them, so only tangents need trying.
// Keeping to the side chosen before stops a soldier dithering in front of a wide group.
static bool find_way_round(Steer *steer) {
    Walk *walk = &steer->sim->soldiers[steer->soldier].walk;
    float radius = steer->nav->radius;
    float best = -INFINITY;
    Vec2 chosen = vec2(0, 0);
    for (int i = 0; i < 2 * steer->near->count; i++) {
        const Neighbour *other = &steer->near->all[i / 2];
        int side = i % 2 ? -1 : 1;
        Vec2 way = other->standing ? tangent(steer, other, side) : vec2(0, 0);
        float turn = vec2_dot(way, vec2_right(steer->direction)) * (float)walk->detour.side;
        float ahead = vec2_dot(way, steer->direction);
        float merit = ahead + (turn > 0 || ahead > 0.95f ? 2.0f : 0.0f);
        if (other->standing && ahead > SHARPEST_DETOUR && merit > best &&
            !first_in_way(steer, way, other) && has_room_beside(steer, other, side) &&
            collide_sweep_clear(&steer->sim->map, steer->at, vec2_along(steer->at, way, radius),
                                0.8f * radius)) {
            best = merit;
            chosen = way;
        }
    }
    if (vec2_is_zero(chosen)) {
        return false;
    }
    walk->detour.side = vec2_dot(chosen, vec2_right(steer->direction)) >= 0 ? 1 : -1;
    steer->direction = chosen;
    return true;
}

static void avoid_standing(Steer *steer) {
    Walk *walk = &steer->sim->soldiers[steer->soldier].walk;
    const Neighbour *blocker = first_in_way(steer, steer->direction, NULL);
    if (!blocker) {
        walk->detour.side = walk->detour.blocked_ticks = 0;
        return;
    }
    bool no_other_way = !has_room_beside(steer, blocker, 1) && !has_room_beside(steer, blocker, -1);
    bool halted = vec2_length(steer->sim->bodies[steer->soldier].velocity) < 0.3f * steer->speed;
    if (++walk->detour.blocked_ticks % OTHER_SIDE_TICKS == 0 && halted) {
        walk->detour.side = -walk->detour.side;
    }
    bool going_round = find_way_round(steer);
    if (blocker->soldier != NOBODY &&
        (!going_round || walk->detour.blocked_ticks > ASK_IDLE_TICKS)) {
        yield_ask(steer->sim, blocker->soldier, steer->soldier, no_other_way);
    }
    if (!going_round) {
        float gap = blocker->distance - blocker->touching;
        steer->speed = float_min(steer->speed, float_max(CREEP * steer->full_speed, 6 * gap));
    }
}

// Two who meet head on both keep right, unless they are already set to pass on the left. Each sees
// the other on the same hand, so they always choose alike.
static float swerve_for(const Steer *steer, const Neighbour *other) {
    Sim *sim = steer->sim;
    float to_right = vec2_dot(vec2_sub(other->at, steer->at), vec2_right(steer->direction));
    float overlap = 1 - fabsf(to_right) / (other->touching + PERSONAL_SPACE);
    if (overlap <= 0) {
        return 0;
    }
    if (nav_space_at(steer->nav, vec2_lerp(steer->at, other->at, 0.5f)) == SPACE_SINGLE) {
        if (traffic_two_just_fit(sim,
                                 steer->soldier)) { // they missed their turns, and must brush past
            sim->soldiers[steer->soldier].walk.detour.keeps_right_until =
                sim->age + KEEP_RIGHT_TICKS;
            return 0;
        }
        yield_ask(sim, other->soldier, steer->soldier, true);
    }
    return to_right > 0.3f * other->touching ? -overlap : overlap;
}

// "In front" is judged along the mean of the two headings, so of any two exactly one brakes. That
// is what keeps an arch from forming in a doorway.
static void brake_for(Steer *steer, const Neighbour *other, const Body *body) {
    Vec2 offset = vec2_sub(other->at, steer->at);
    float gap = other->distance - other->touching - CLEARANCE;
    float allowed = float_max(float_max(0, vec2_dot(body->velocity, steer->direction)) + 6 * gap,
                              CREEP * steer->full_speed);
    if (allowed < steer->speed && vec2_dot(offset, vec2_add(steer->direction, body->heading)) > 0 &&
        (fabsf(vec2_dot(offset, vec2_right(steer->direction))) < 0.95f * other->touching ||
         nav_space_at(steer->nav, other->at) == SPACE_SINGLE)) { // where nobody overtakes
        steer->speed = allowed;
    }
}

static void avoid_moving(Steer *steer) {
    float swerve = 0;
    for (int i = 0; i < steer->near->count; i++) {
        const Neighbour *other = &steer->near->all[i];
        float ahead = vec2_dot(vec2_sub(other->at, steer->at), steer->direction);
        if (other->standing | (ahead <= 0) | (ahead > steer->look + other->touching)) {
            continue;
        }
        const Body *body = &steer->sim->bodies[other->soldier];
        if (vec2_dot(body->heading, steer->direction) < ONCOMING) {
            swerve += swerve_for(steer, other);
        } else {
            brake_for(steer, other, body);
        }
    }
    Vec2 to_wall = vec2_along(steer->at, vec2_right(steer->direction), 0.1f);
    if (steer->sim->age < steer->sim->soldiers[steer->soldier].walk.detour.keeps_right_until &&
        nav_space_at(steer->nav, to_wall) == SPACE_SINGLE) {
        swerve = collide_touches(&steer->sim->map, to_wall, steer->nav->radius) ? 0.35f : 0.8f;
    }
    Vec2 aside = vec2_scale(vec2_right(steer->direction), float_clamp(1.2f * swerve, -1.2f, 1.2f));
    steer->direction =
        swerve == 0 ? steer->direction : vec2_unit(vec2_add(steer->direction, aside));
}

static Vec2 separation(const Steer *steer) {
    Vec2 push = vec2(0, 0);
    for (int i = 0; i < steer->near->count; i++) {
        const Neighbour *other = &steer->near->all[i];
        float depth = other->touching + PERSONAL_SPACE - other->distance;
        if (depth > 0 && !other->standing) {
            push = vec2_along(push, vec2_direction(other->at, steer->at), depth / PERSONAL_SPACE);
        }
    }
    return vec2_scale(vec2_limit(push, 1), 0.25f * steer->full_speed);
}

// Turns along a wall before touching it, keeping the speed that sliding would lose.
static void avoid_walls(Steer *steer) {
    float radius = steer->nav->radius;
    Vec2 wall;
    if (!collide_nearest(&steer->sim->map, steer->at, radius + WALL_MARGIN, &wall)) {
        return;
    }
    Vec2 normal = vec2_direction(wall, steer->at);
    float inward = -vec2_dot(steer->direction, normal);
    if (inward > 0 && inward < 0.95f) {
        float closeness = 1 - (vec2_distance(wall, steer->at) - radius) / WALL_MARGIN;
        steer->direction = vec2_unit(vec2_along(steer->direction, normal, inward * closeness));
    }
}

static void turn_to_face(Sim *sim, int index, Vec2 direction) {
    Soldier *soldier = &sim->soldiers[index];
    if (sim->age >= soldier->weapon.fighting_until && !vec2_is_zero(direction)) {
        soldier->facing = direction;
    }
}

Vec2 steering_velocity(Sim *sim, int soldier, const Intent *intent, const Neighbours *near) {
    Body *body = &sim->bodies[soldier];
    const Walk *walk = &sim->soldiers[soldier].walk;
    float distance = vec2_distance(body->at, intent->aim);
    float full_speed = movement_speed(sim, soldier);
    Steer steer = {sim,
                   soldier,
                   nav_of(sim, soldier),
                   near,
                   body->at,
                   vec2_direction(body->at, intent->aim),
                   intent->pace * full_speed,
                   full_speed,
                   intent->arrives ? float_min(distance, NEIGHBOUR_RANGE) : NEIGHBOUR_RANGE};
    body->heading =
        walk->turn.waiting && !soldier_is_yielding(sim, soldier) ? vec2(0, 0) : steer.direction;
    turn_to_face(sim, soldier, steer.direction);
    avoid_standing(&steer);
    avoid_moving(&steer);
    // The last step is cut to length and nothing else bends it, so a soldier stops dead on its
    // spot.
    if (intent->arrives && distance < FINAL_APPROACH + full_speed * TICK_SECONDS) {
        return vec2_scale(steer.direction, float_min(steer.speed, distance * TICKS_PER_SECOND));
    }
    if (walk->motion != MOTION_DRIVEN && sim->age >= walk->detour.keeps_right_until) {
        avoid_walls(&steer);
    }
    Vec2 wish = vec2_along(separation(&steer), steer.direction, steer.speed);
    return vec2_add(body->velocity,
                    vec2_limit(vec2_sub(wish, body->velocity), TURN_A_TICK * full_speed));
}
