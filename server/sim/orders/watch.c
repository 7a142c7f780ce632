// The orders to watch an arc and to suppress a place. The shooting itself is in ../combat.c.
#include "server/sim/ai/lanes.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/orders/rule.h"

#define STOP_AT_RANGE 0.9f // the share of it, so that shots to either side are within it too

static void start(Sim *sim, int squad, const Directive *order) {
    Party party = party_of(sim->squads[squad], order->members);
    tasks_claim(sim, squad, order)->keeps_places = true;
    for (int i = 0; i < party.count; i++) {
        sim->bodies[party.soldiers[i]].stance |= STANCE_WATCHING;
    }
}

static void step(Sim *sim, Task *task) {
    Party party = task_party(sim, task);
    for (int i = 0; i < party.count; i++) {
        Soldier *soldier = &sim->soldiers[party.soldiers[i]];
        Vec2 direction = vec2_direction(sim->bodies[party.soldiers[i]].at, task->order.vector);
        if (soldier->walk.motion == MOTION_REST && sim->age >= soldier->weapon.fighting_until &&
            !soldier_is_stunned(sim, party.soldiers[i]) && !vec2_is_zero(direction)) {
            soldier->facing = direction;
        }
    }
    if (tasks_is_relieved(sim, task, task->started)) {
        tasks_release(sim, sim->squads[task->squad], task->order.members);
    }
}

static bool has_a_line(const Sim *sim, int soldier, Vec2 to) {
    Vec2 at = sim->bodies[soldier].at;
    Lane lane = lane_make(weapon_of(sim, soldier), at, lane_aim_at_place(sim, at, to));
    lane.range *= STOP_AT_RANGE;
    return lane_check_ground(sim, &lane) == HOLD_NONE;
}

// Guns that have no line to the place go towards it until they have.
static void start_suppressing(Sim *sim, int squad, const Directive *order) {
    Party party = party_of(sim->squads[squad], order->members);
    start(sim, squad, order);
    for (int i = 0; i < party.count; i++) {
        if (has_gun(sim, party.soldiers[i]) && !has_a_line(sim, party.soldiers[i], order->vector)) {
            walk_to(sim, party.soldiers[i], MOTION_MARCH, order->vector);
        }
    }
}

static void step_suppressing(Sim *sim, Task *task) {
    Party party = task_party(sim, task);
    for (int i = 0; i < party.count; i++) {
        if (sim->soldiers[party.soldiers[i]].walk.motion == MOTION_MARCH &&
            has_a_line(sim, party.soldiers[i], task->order.vector)) {
            walk_finish(sim, party.soldiers[i]);
        }
    }
    task->started = walk_anyone_marches(sim, &party) ? sim->age : task->started;
    step(sim, task);
}

const OrderRule WATCH_RULE = {
    .start = start,
    .step = step,
    .precedence = PRECEDENCE_REPLACES,
    .opens_fire = true,
    .lasts = true,
};

const OrderRule SUPPRESS_RULE = {
    .start = start_suppressing,
    .step = step_suppressing,
    .precedence = PRECEDENCE_REPLACES,
    .picks_places = true,
    .opens_fire = true,
    .lasts = true,
};
