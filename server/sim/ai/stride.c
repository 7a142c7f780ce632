#include "server/sim/ai/stride.h"

#include "server/sim/orders/rule.h"

enum {
    LONGEST_STRIDE = 3 // ticks
};

#define CLEAR_OF_WALLS 0.12f
#define CLEAR_OF_OTHERS 0.1f
#define CLEAR_OF_THE_END 3.5f // where it may have to find another place
#define CLEAR_OF_THE_AIM 0.6f // which may be a corner
#define ON_COURSE 0.995f      // the cosine between its step and its heading
#define SAME_WAY 0.7f         // and between two headings

// Whoever is not a neighbour now must not be able to touch it before it looks again. The grid that
// neighbours come from is a tick old.
static int ticks_to_go_blind(const Sim *sim, float speed) {
    float ticks = NEIGHBOUR_RANGE * TICKS_PER_SECOND / (speed + sim->top_speed) - 1;
    return (int)float_min(ticks, LONGEST_STRIDE);
}

static bool is_untroubled(const Walk *walk) {
    return walk->motion == MOTION_MARCH && walk->has_route && walk->space_ahead != SPACE_SINGLE &&
           walk->headway.stalls == 0 && walk->detour.side == 0;
}

static bool is_under_way(const Walk *walk, const Body *body, float speed) {
    float forward = vec2_dot(body->velocity, body->heading);
    return (walk->left > CLEAR_OF_THE_END) & (forward > 0.9f * speed) &
           (forward * forward > ON_COURSE * ON_COURSE * vec2_dot(body->velocity, body->velocity));
}

static bool is_in_the_way(const Sim *sim, const Body *body, const Neighbour *other) {
    Vec2 offset = vec2_sub(other->at, body->at);
    float ahead = vec2_dot(offset, body->heading);
    float aside = fabsf(vec2_dot(offset, vec2_right(body->heading)));
    bool is_in_line = (ahead > 0) & (aside < other->touching + CLEAR_OF_OTHERS);
    return is_in_line && (other->standing ||
                          vec2_dot(sim->bodies[other->soldier].heading, body->heading) < SAME_WAY);
}

// False if it could not even coast, for something that is no soldier.
static bool note_company(const Sim *sim, const Body *body, const Neighbours *near, Stride *stride) {
    Vec2 next = vec2_along(body->at, body->velocity, TICK_SECONDS);
    stride->company_count = 0;
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        stride->coasts = stride->coasts || is_in_the_way(sim, body, other);
        if (other->soldier != NOBODY) {
            stride->company[stride->company_count++] = other->soldier;
        } else if (vec2_within(next, other->at, other->touching)) {
            return false;
        }
    }
    return true;
}

// In a fight, or a drill such as a breach, every tick counts.
static bool may_coast(const Sim *sim, int soldier) {
    const Task *task = task_of(sim, soldier);
    return sim->soldiers[soldier].weapon.foe == NOBODY && task && task->order.rule->ends_at_point;
}

void stride_consider(Sim *sim, int soldier, const Intent *intent, const Neighbours *near) {
    Walk *walk = &sim->soldiers[soldier].walk;
    const Body *body = &sim->bodies[soldier];
    float full_speed = unit_of(sim, soldier)->speed;
    float room = vec2_distance(body->at, intent->aim) - CLEAR_OF_THE_AIM;
    int ticks =
        int_min(ticks_to_go_blind(sim, full_speed), (int)(room * TICKS_PER_SECOND / full_speed));
    Stride *stride = &walk->stride;
    stride->coasts = intent->arrives | !is_under_way(walk, body, intent->pace * full_speed);
    if (near->count > MOST_COMPANY || ticks <= 0 || !is_untroubled(walk) ||
        vec2_is_zero(body->velocity) || !note_company(sim, body, near, stride)) {
        return;
    }
    Vec2 end = vec2_along(body->at, body->heading, (float)ticks * full_speed * TICK_SECONDS);
    stride->coasts =
        stride->coasts || !tilemap_is_open(&sim->map, body->at, end, body->radius + CLEAR_OF_WALLS);
    if (!stride->coasts) {
        stride->last = sim->age + ticks;
    } else if (may_coast(sim, soldier) &&
               tilemap_is_open(&sim->map, body->at,
                               vec2_along(body->at, body->velocity, TICK_SECONDS), body->radius)) {
        stride->last = sim->age + 1;
    }
}

static bool crowds_its_company(const Sim *sim, const Stride *stride, Circle step) {
    bool crowds = false;
    for (int i = 0; i < stride->company_count; i++) {
        const Body *other = &sim->bodies[stride->company[i]];
        crowds |= vec2_within(step.at, other->at, step.radius + other->radius);
    }
    return crowds;
}

bool stride_on(Sim *sim, int soldier) {
    Walk *walk = &sim->soldiers[soldier].walk;
    if (sim->age > walk->stride.last) {
        return false;
    }
    Body *body = &sim->bodies[soldier];
    float speed = movement_speed(sim, soldier);
    bool coasts = walk->stride.coasts;
    Vec2 end = coasts ? vec2_along(body->at, vec2_limit(body->velocity, speed), TICK_SECONDS)
                      : vec2_along(body->at, body->heading, walk->pace * speed * TICK_SECONDS);
    if (sim->age <= sim->grids.last_surprise + LONGEST_STRIDE || vec2_is_zero(body->heading) ||
        crowds_its_company(sim, &walk->stride,
                           (Circle){end, body->radius + (coasts ? 0 : CLEAR_OF_OTHERS)})) {
        walk_end_stride(walk);
        return false;
    }
    movement_step_freely(sim, soldier, end);
    walk_note_stride(walk, vec2_dot(body->velocity, body->heading) * TICK_SECONDS);
    return true;
}
