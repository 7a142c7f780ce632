#include "server/sim/ai/engage.h"

#include "common/map/raycast.h"
#include "server/sim/ai/foes.h"
#include "server/sim/ai/lanes.h"
#include "server/sim/ai/positions.h"
#include "server/sim/ai/walk.h"
#include "server/sim/orders/rule.h"

enum {
    RECONSIDER_TICKS = 6,
    BACK_OFF_TICKS = TICKS_PER_SECOND / 2, // after finding nowhere better
};

#define STOP_AT_RANGE 0.85f // the share of its range, so that a knocked target stays within it
#define CLOSE_QUARTERS 2.0f
#define QUARRY_MOVED 2.5f
#define LUNGE 2.5f  // a blade goes for any enemy this near,
#define CHARGE 4.5f // and for one this near who is pinned

static int quarry_of(const Sim *sim, int soldier) {
    const Task *task = task_of(sim, soldier);
    return task && !task->needs_path && body_is_alive(sim, task->quarry) ? task->quarry : NOBODY;
}

static int squadmates_nearer(const Sim *sim, int soldier, Vec2 to) {
    const Squad *squad = squad_of(sim, soldier);
    float own = vec2_distance_squared(sim->bodies[soldier].at, to);
    int count = 0;
    for (int i = 0; i < squad->count; i++) {
        const Body *other = &sim->bodies[squad->soldiers[i]];
        count += other->hp > 0 && vec2_distance_squared(other->at, to) < own;
    }
    return count;
}

// How near the nearest gun is that has the same orders. INFINITY if there is none.
static float distance_of_guns(const Sim *sim, int soldier, Vec2 to) {
    const Squad *squad = squad_of(sim, soldier);
    float nearest = INFINITY;
    for (int i = 0; i < squad->count; i++) {
        int other = squad->soldiers[i];
        if (body_is_alive(sim, other) && has_gun(sim, other) &&
            !sim->soldiers[other].weapon.forbidden &&
            sim->soldiers[other].task == sim->soldiers[soldier].task) {
            nearest = float_min(nearest, vec2_distance(sim->bodies[other].at, to));
        }
    }
    return nearest;
}

// A blade does not cross open ground under fire while it has guns to do the work.
static bool waits_for_the_guns(const Sim *sim, int soldier, int foe) {
    if (has_gun(sim, soldier) || !body_is_soldier(sim, foe) || foes_is_harmless(sim, foe) ||
        soldier_is_stunned(sim, foe) || squad_of(sim, foe)->is_off_guard) {
        return false;
    }
    Vec2 enemy = sim->bodies[foe].at;
    return !vec2_within(sim->bodies[soldier].at, enemy,
                        soldier_is_pinned(sim, foe) ? CHARGE : LUNGE) &&
           distance_of_guns(sim, soldier, enemy) < INFINITY;
}

// In a narrow place a rifle fires on the move and keeps going, to let those behind it out.
static bool can_fight_from_here(const Sim *sim, int soldier, int quarry) {
    const Body *self = &sim->bodies[soldier];
    Vec2 enemy = sim->bodies[quarry].at;
    bool rifle = has_gun(sim, soldier);
    bool open = nav_space_at(nav_of(sim, soldier), self->at) == SPACE_OPEN;
    if (open && waits_for_the_guns(sim, soldier, quarry)) {
        return vec2_within(self->at, enemy, fighting_range(sim, quarry) + 1) &&
               sight_is_clear(sim, self->at, enemy);
    }
    if (!vec2_within(self->at, enemy, (rifle ? STOP_AT_RANGE : 1) * fighting_range(sim, soldier)) ||
        !sight_is_clear(sim, self->at, enemy)) {
        return false;
    }
    if (!rifle) { // from here on it picks its way between the lanes
        return (open || vec2_within(self->at, enemy, CLOSE_QUARTERS)) &&
               collide_sweep_clear(&sim->map, self->at, enemy,
                                   open ? 2 * self->radius : self->radius / 2);
    }
    float last_in_file =
        CLOSE_QUARTERS + 4 * self->radius * (float)squadmates_nearer(sim, soldier, enemy);
    return open || vec2_within(self->at, enemy, last_in_file);
}

static void close_in(Sim *sim, int soldier, int quarry) {
    Vec2 enemy = sim->bodies[quarry].at;
    if (can_fight_from_here(sim, soldier, quarry)) {
        walk_finish(sim, soldier);
    } else if (body_is_soldier(sim, quarry) && sim_is_turn(sim, soldier, TICKS_PER_SECOND) &&
               !vec2_within(sim->soldiers[soldier].walk.goal, enemy, QUARRY_MOVED)) {
        walk_redirect(sim, soldier, enemy);
    }
}

// Why it cannot hit what it ought to be hitting, and who that is.
static HoldReason hindrance(const Sim *sim, int soldier, int quarry, int *foe) {
    const Weapon *weapon = &sim->soldiers[soldier].weapon;
    *foe = quarry != NOBODY ? quarry : weapon->foe;
    if (!has_gun(sim, soldier) && sim->age <= weapon->ready) {
        return HOLD_NONE; // what it has knocked away is drifting back
    }
    if (body_is_alive(sim, *foe) && waits_for_the_guns(sim, soldier, *foe)) {
        return HOLD_NONE;
    }
    if (quarry != NOBODY) {
        return lane_check(sim, soldier, quarry);
    }
    if (!body_is_alive(sim, *foe) || weapon->holding > HOLD_FRIEND) {
        return HOLD_NONE;
    }
    // An idle soldier is not drawn out by an enemy beyond range, except to join its squad's fight.
    bool in_range =
        vec2_within(sim->bodies[soldier].at, sim->bodies[*foe].at, fighting_range(sim, soldier));
    return in_range || sim->age < squad_of(sim, soldier)->alert_until ? weapon->holding : HOLD_NONE;
}

// Only from an enemy who can shoot back.
static void consider_cover(Sim *sim, int index) {
    Weapon *weapon = &sim->soldiers[index].weapon;
    if (has_gun(sim, index) && body_is_alive(sim, weapon->foe) &&
        body_is_soldier(sim, weapon->foe) && has_gun(sim, weapon->foe) &&
        !sim->soldiers[weapon->foe].weapon.forbidden && weapon->holding == HOLD_NONE &&
        sim->age >= weapon->next_cover_search && sim->allowance.solves > 0) {
        weapon->next_cover_search = sim->age + TICKS_PER_SECOND;
        sim->allowance.solves--;
        positions_take_cover(sim, index);
    }
}

static void improve_position(Sim *sim, int index, int quarry) {
    Soldier *soldier = &sim->soldiers[index];
    int foe;
    HoldReason reason = hindrance(sim, index, quarry, &foe);
    soldier->weapon.next_solve = sim->age + RECONSIDER_TICKS;
    const Task *task = task_of(sim, index);
    if (reason == HOLD_NONE) {
        if (!task || !task->order.rule->shuns_cover) {
            consider_cover(sim, index);
        }
        return;
    }
    if (sim->allowance.solves == 0) {
        soldier->weapon.next_solve = sim->age + 1;
        return;
    }
    sim->allowance.solves--;
    if (positions_solve(sim, index, foe, quarry != NOBODY)) {
        return;
    }
    Rng luck = sim_luck(sim, index);
    soldier->weapon.next_solve = sim->age + BACK_OFF_TICKS + rng_below(&luck, RECONSIDER_TICKS);
    bool futile = quarry == NOBODY || task->said_stuck ||
                  (task->unreachable && !body_is_soldier(sim, quarry));
    if (!futile && (reason == HOLD_RANGE || reason == HOLD_WALL)) {
        walk_to(sim, index, MOTION_MARCH, sim->bodies[quarry].at);
    }
}

void engage(Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    int quarry = quarry_of(sim, index);
    if (soldier_is_yielding(sim, index)) {
        return;
    }
    if (soldier->walk.motion == MOTION_MARCH && quarry != NOBODY) {
        close_in(sim, index, quarry);
    }
    if (soldier->walk.motion != MOTION_REST ||
        (quarry == NOBODY && soldier->weapon.foe == NOBODY) ||
        (sim->age < soldier->busy_until && !body_is_soldier(sim, soldier->weapon.foe))) {
        return;
    }
    // One who has arrived early stays put if more orders are to start from there.
    bool between_orders =
        soldier->task != NO_TASK && quarry == NOBODY && squad_of(sim, index)->queued > 0;
    bool has_its_place = soldier->dodge.is_running ||
                         (soldier->task != NO_TASK && task_of(sim, index)->keeps_places);
    if (!soldier->holds_ground && !between_orders && !has_its_place && !soldier->weapon.forbidden &&
        sim->age >= soldier->weapon.next_solve) {
        improve_position(sim, index, quarry);
    }
}
