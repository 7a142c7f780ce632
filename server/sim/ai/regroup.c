#include "server/sim/ai/regroup.h"

#include "server/sim/ai/formation.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/doors.h"
#include "server/sim/orders/rule.h"

enum {
    LOOK_TICKS = TICKS_PER_SECOND / 2,
    FEW_OTHERS = DEFAULT_SQUAD_SOLDIERS,    // among more, it would only shuffle about
    PATIENCE_TICKS = 15 * TICKS_PER_SECOND, // any later, and the move would surprise the player
};

#define SLACK 0.3f
#define AT_THE_PLACE 1.2f

// How far from their goal so many can have to stand: the length of their column.
static float room_for(const Sim *sim, Members members) {
    return SLACK -
           formation_slot(sim->rules.soldier_radius, SHAPE_COLUMN, __builtin_popcount(members) - 1)
               .x;
}

static int count_others(const Sim *sim, int squad, const Directive *order) {
    float room = room_for(sim, order->members) + 2 * sim->rules.soldier_radius;
    int team = sim->bodies[sim->squads[squad]->soldiers[0]].team;
    int count = 0;
    Nearby near = pointgrid_near(&sim->grids.soldiers, order->vector, room);
    for (int i; nearby_next(&near, &i);) {
        const Body *other = &sim->bodies[i];
        count += sim->soldiers[i].squad != squad && other->hp > 0 && other->team == team &&
                 vec2_within(other->at, order->vector, room);
    }
    return count;
}

static bool is_strung_out(const Sim *sim, const Squad *squad, const Directive *order) {
    Party party = party_of(squad, order->members);
    float nearest = INFINITY;
    float farthest = 0;
    for (int i = 0; i < party.count; i++) {
        float distance = vec2_distance(sim->soldiers[party.soldiers[i]].post, order->vector);
        nearest = float_min(nearest, distance);
        farthest = float_max(farthest, distance);
    }
    return nearest > AT_THE_PLACE || farthest > room_for(sim, order->members);
}

void regroup_watch(const Sim *sim, Task *task) {
    if ((sim->age - task->started) % LOOK_TICKS == 0) {
        task->most_others =
            int_max(task->most_others, count_others(sim, task->squad, &task->order));
    }
}

void regroup_consider(const Sim *sim, Squad *squad, const Task *task) {
    if (task->most_others > 0 && !task->unreachable && !task->said_stuck) {
        squad->others_there = int_min(task->most_others, FEW_OTHERS + 1);
        squad->unfinished = task->order;
        squad->regroups_until = sim->age + PATIENCE_TICKS;
    }
}

static void go_on_past_a_lock(Sim *sim, int number) {
    const Squad *squad = sim->squads[number];
    Directive order = squad->last_move;
    if (squad->last_move_locks && order.members && order.rule->ends_at_point &&
        sim->age < squad->last_move_ended + PATIENCE_TICKS &&
        doors_have_changed(sim, number, squad->last_move_locks)) {
        tasks_start(sim, number, &order, NOBODY);
        Task *task = task_of(sim, party_of(squad, order.members).soldiers[0]);
        task->said_unreachable = task->said_locked = true; // if it is still so, that is no news
    }
}

void regroup_step(Sim *sim, int number) {
    if (!sim_is_turn(sim, number, LOOK_TICKS)) {
        return;
    }
    go_on_past_a_lock(sim, number);
    Squad *squad = sim->squads[number];
    if (sim->age >= squad->regroups_until || sim->age < squad->alert_until ||
        squad_standing(sim, squad) + 1 != 1u << squad->count) {
        return;
    }
    Directive order = squad->unfinished;
    order.members &= squad_standing(sim, squad);
    if (order.members && is_strung_out(sim, squad, &order) &&
        count_others(sim, number, &order) < squad->others_there &&
        spots_is_vacant(sim, &(Spots){sim->navs, .squad = number, .leaving = order.members},
                        order.vector)) {
        tasks_start(sim, number, &order, NOBODY);
    }
}
