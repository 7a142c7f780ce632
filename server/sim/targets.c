#include "server/sim/targets.h"

#define KNOCK_KEPT_A_TICK 0.8f
#define KNOCK_SPENT 0.3f    // units/s: below this it starts for home
#define FARTHEST_KNOCK 1.5f // from home, however many blades are at it

static void index_targets(Sim *sim) {
    pointgrid_clear(&sim->target_grid);
    for (int body = sim->max_soldiers; body < sim->max_soldiers + sim->target_count; body++) {
        pointgrid_add(&sim->target_grid, sim->bodies[body].at, body);
    }
    pointgrid_sort(&sim->target_grid);
}

static void come_to_life(Sim *sim, int target) {
    Body *body = &sim->bodies[sim->max_soldiers + target];
    *body = (Body){.at = sim->targets[target].home,
                   .radius = sim->rules.target_radius,
                   .hp = (int)sim->rules.target_hp,
                   .incoming = body->incoming,
                   .kind = KIND_TARGET,
                   .team = TARGET_TEAM,
                   .jumps = (uint8_t)(body->jumps + 1),
                   .born = sim->age};
}

void targets_place(Sim *sim, const Level *level) {
    Vec2 extent = tilemap_extent(&sim->map);
    for (int i = 0, target = 0; i < level->object_count; i++) {
        if (level->objects[i].family == FAMILY_TARGET) {
            Vec2 at = level->objects[i].at;
            at = vec2(float_clamp(at.x, 0, extent.x), float_clamp(at.y, 0, extent.y));
            sim->targets[target].home = collide_push_out(&sim->map, at, sim->rules.target_radius);
            come_to_life(sim, target++);
        }
    }
    index_targets(sim);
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
    float touching = body->radius + sim->rules.soldier_radius;
    Nearby near = pointgrid_near(&sim->soldier_grid, body->at, touching);
    for (int i; nearby_next(&near, &i);) {
        sim->soldiers[i].jostled = true;
    }
}

// Returns whether it may have moved.
static bool step_target(Sim *sim, int target) {
    int index = sim->max_soldiers + target;
    Body *body = &sim->bodies[index];
    Vec2 home = sim->targets[target].home;
    if (body->hp == 0 && sim->age >= sim->targets[target].returns) {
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
    for (int target = 0; target < sim->target_count; target++) {
        moved |= step_target(sim, target);
    }
    if (moved) {
        index_targets(sim);
    }
}

void targets_knock(Sim *sim, int body, Vec2 direction) {
    sim->bodies[body].velocity = vec2_scale(direction, sim->rules.target_knockback);
}

void targets_died(Sim *sim, int body) {
    sim->targets[body - sim->max_soldiers].returns =
        sim->age + ticks_from_seconds(sim->rules.target_respawn);
}
