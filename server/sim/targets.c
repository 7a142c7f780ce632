#include "server/sim/targets.h"

#include "server/sim/grids.h"
#include "server/sim/outbox.h"
#define KNOCK_KEPT_A_TICK 0.8f
#define KNOCK_SPENT 0.3f    // units/s: below this it starts for home
#define FARTHEST_KNOCK 1.5f // from home, however many blades are at it

enum {
    CLEARING_TICKS = 8
};

bool target_is_solid(const Sim *sim, int body) {
    return sim->bodies[body].kind == KIND_TARGET &&
           (sim->bodies[body].hp > 0 ||
            sim->target_returns[body - sim->roll.first_target] - sim->age <= CLEARING_TICKS);
}

static void come_to_life(Sim *sim, int target) {
    Body *body = &sim->bodies[sim->roll.first_target + target];
    *body = (Body){.at = sim->ground->target_homes[target],
                   .radius = sim->rules.target_radius,
                   .hp = (int)sim->rules.target_hp,
                   .incoming = body->incoming,
                   .kind = KIND_TARGET,
                   .team = TARGET_TEAM,
                   .seen_by = sim_has_rivals(sim) ? body->seen_by : ALL_SIDES,
                   .jumps = (uint8_t)(body->jumps + 1),
                   .born = sim->age};
}

void targets_open(Sim *sim) {
    sim->target_returns = ALLOC(Age, sim->roll.target_count);
    for (int target = 0; target < sim->roll.target_count; target++) {
        come_to_life(sim, target);
    }
    grids_index_targets(sim);
}

static void drift(Sim *sim, Body *body, Vec2 home) {
    Vec2 motion = vec2_limit(vec2_sub(home, body->at), sim->rules.target_return * TICK_SECONDS);
    if (vec2_length(body->velocity) > KNOCK_SPENT) {
        Vec2 knocked = vec2_along(vec2_sub(body->at, home), body->velocity, TICK_SECONDS);
        motion = vec2_sub(vec2_add(home, vec2_limit(knocked, FARTHEST_KNOCK)), body->at);
        body->velocity = vec2_scale(body->velocity, KNOCK_KEPT_A_TICK);
    } else {
        body->velocity = vec2(0, 0);
    }
    body->at = collide_slide(&sim->map, body->at, motion, body->radius);
    body->at = vec2_within(body->at, home, 1e-3f) ? home : body->at;
}

static void wake_soldiers_under(Sim *sim, const Body *body) {
    float touching = body->radius + sim->ground->largest_body;
    Nearby near = pointgrid_near(&sim->grids.soldiers, body->at, touching);
    for (int i; nearby_next(&near, &i);) {
        sim->soldiers[i].jostled = true;
    }
}

// Returns whether it may have moved.
static bool step_target(Sim *sim, int target) {
    int index = sim->roll.first_target + target;
    Body *body = &sim->bodies[index];
    Vec2 home = sim->ground->target_homes[target];
    if (body->hp == 0 && sim->age >= sim->target_returns[target]) {
        come_to_life(sim, target);
        sim_emit(sim, (Event){.type = EVENT_RESPAWNED, .on = body_id(sim, index), .at = home});
    } else if (body->hp == 0 && target_is_solid(sim, index)) {
        body->at = home;
    } else if (body->hp > 0 && !(vec2_is_zero(body->velocity) && vec2_within(body->at, home, 0))) {
        drift(sim, body, home);
    } else {
        return false;
    }
    wake_soldiers_under(sim, body);
    return true;
}

void targets_step(Sim *sim) {
    bool moved = false;
    for (int target = 0; target < sim->roll.target_count; target++) {
        moved |= step_target(sim, target);
    }
    if (moved) {
        grids_index_targets(sim);
    }
}

void targets_knock(Sim *sim, int body, Vec2 direction) {
    sim->bodies[body].velocity = vec2_scale(direction, sim->rules.target_knockback);
}

void targets_died(Sim *sim, int body) {
    sim->target_returns[body - sim->roll.first_target] =
        sim->age + ticks_from_seconds(sim->rules.target_respawn);
}
