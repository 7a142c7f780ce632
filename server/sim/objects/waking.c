#include "server/sim/objects/waking.h"

#include "server/sim/grids.h"
#include "server/sim/roll.h"
#include "server/sim/squads.h"
#include "server/sim/state.h"

#define LEAST_RADIUS 0.25f // that can be hit

static bool can_be_hurt(const LiveObject *live) {
    return live->view.hp > 0 && !live->traits.is_hidden;
}

// Returns whether the grid must be filled again.
static bool follow_object(Sim *sim, int object) {
    LiveObject *live = &sim->objects.all[object];
    bool needs_body = live->is_awake && can_be_hurt(live);
    bool had_body = live->body != NOBODY;
    if (needs_body && !had_body &&
        sim->roll.soldier_count + sim->roll.soldiers_owed < sim->roll.max_soldiers) {
        squads_make_room(sim, 1);
        live->body = roll_take_body(sim, 0);
        sim->soldiers[live->body] =
            (Soldier){.task = NO_TASK,
                      .object = object,
                      .former_generation = sim->bodies[live->body].generation};
        sim->bodies[live->body] = (Body){.kind = KIND_OBJECT, .born = sim->age};
    } else if (!needs_body && had_body) {
        sim->bodies[live->body].generation = sim->soldiers[live->body].former_generation;
        roll_free_body(sim, live->body);
        live->body = NOBODY;
    }
    if (live->body == NOBODY) {
        return had_body;
    }
    Body *body = &sim->bodies[live->body];
    bool has_moved = !had_body || !vec2_within(body->at, live->view.at, 0);
    body->at = body->seen_at = live->view.at;
    body->radius = float_max(live->view.radius, LEAST_RADIUS);
    body->hp = (int)live->view.hp;
    body->team = (uint8_t)(live->traits.side == NOBODY ? TARGET_TEAM : live->traits.side);
    body->generation = live->generation;
    body->seen_by = ~(live->unaware & sim->roll.player_sides);
    return has_moved;
}

void waking_wake(Sim *sim, int object) {
    LiveObject *live = object == NOBODY ? NULL : &sim->objects.all[object];
    if (live && !live->is_awake && (can_be_hurt(live) || live->view.sight > 0)) {
        live->is_awake = true;
        list_add(&sim->objects.awake, object);
        follow_object(sim, object);
        grids_index_targets(sim);
    }
}

static bool is_hunted(const Sim *sim, int body) {
    EACH_SOLDIER (sim, i) {
        if (body_is_alive(sim, i) && task_of(sim, i) && task_of(sim, i)->quarry == body) {
            return true;
        }
    }
    return false;
}

static bool has_company(const Sim *sim, const LiveObject *live) {
    Nearby near = pointgrid_near(&sim->grids.soldiers, live->view.at, VIEW_RADIUS);
    for (int i; live->traits.side != NOBODY && nearby_next(&near, &i);) {
        if (body_is_alive(sim, i) && sides_are_enemies(sim->bodies[i].team, live->traits.side)) {
            return true;
        }
    }
    return live->body != NOBODY && is_hunted(sim, live->body);
}

void waking_step(Sim *sim) {
    IndexList *awake = &sim->objects.awake;
    bool has_moved = false;
    int kept = 0;
    for (int i = 0; i < awake->count; i++) {
        int object = awake->all[i];
        LiveObject *live = &sim->objects.all[object];
        live->is_awake = live->view.id && (!sim_is_turn(sim, object, 2 * TICKS_PER_SECOND) ||
                                           has_company(sim, live));
        live->sees_enemy &= live->is_awake;
        sim->objects.version += !live->is_awake; // so that whoever comes looks again
        has_moved |= follow_object(sim, object);
        awake->all[kept] = object;
        kept += live->is_awake;
    }
    awake->count = kept;
    if (has_moved) {
        grids_index_targets(sim);
    }
}
