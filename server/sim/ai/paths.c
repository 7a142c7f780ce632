#include "server/sim/ai/paths.h"

#include "server/sim/ai/formation.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/vantages.h"
#include "server/sim/ai/walk.h"

enum {
    WORK_A_SOLDIER = 50, // handing a route out, in the units of the budget
    VANTAGE_WORK = 1000,
    CAMPS_TURN = 4, // while players are waiting, a camp is served only one time in this many
    LONGEST_SHORT_WAIT = 6, // ticks; after that a player's short path is found whatever it costs
};

#define SHORT_PATH 32.0f
#define MIDDLING_PATH 160.0f
#define WORTH_A_VANTAGE 4.0f // the walk that it must save

void paths_open(Sim *sim) {
    static const float LONGEST[DESK_COUNT] = {SHORT_PATH, MIDDLING_PATH, INFINITY};
    Planner *planner = &sim->planner;
    planner->jumps = jumps_make(&sim->nav.free);
    planner->tickets = ALLOC(Ticket, sim->max_soldiers);
    for (int i = 0; i < DESK_COUNT; i++) {
        planner->desks[i] = (Desk){search_make(&sim->nav, &planner->jumps, LONGEST[i]), LONGEST[i],
                                   .serving = NOBODY};
    }
}

void paths_close(Sim *sim) {
    for (int i = 0; i < DESK_COUNT; i++) {
        search_free(&sim->planner.desks[i].search);
    }
    jumps_free(&sim->planner.jumps);
    free(sim->planner.tickets);
}

int sim_path_backlog(const Sim *sim) {
    int count = 0;
    for (const Desk *desk = sim->planner.desks; desk < sim->planner.desks + DESK_COUNT; desk++) {
        count += desk->players.count + desk->camps.count + (desk->serving != NOBODY);
    }
    return count;
}

static Vec2 destination_of(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    return soldier->request == PATH_TASK ? task_destination(sim, task_of(sim, index))
                                         : soldier->walk.goal;
}

static void wait_at(Sim *sim, Desk *desk, int soldier) {
    queue_join(sim,
               squad_is_camp(sim, sim->soldiers[soldier].squad) ? &desk->camps : &desk->players,
               soldier);
}

void paths_request(Sim *sim, int index, PathRequest request) {
    Desk *desks = sim->planner.desks;
    bool was_waiting = sim->soldiers[index].request != PATH_NONE;
    sim->soldiers[index].request = request;
    for (int i = 0; was_waiting && i < DESK_COUNT; i++) {
        desks[i].serving = desks[i].serving == index ? NOBODY : desks[i].serving;
    }
    if (request == PATH_NONE) {
        return; // it keeps its place for now, in case it asks again at once
    }
    Desk *desk = desks;
    while (!vec2_within(sim->bodies[index].at, destination_of(sim, index), desk->longest)) {
        desk++;
    }
    wait_at(sim, desk, index);
}

static void report_unreachable(Sim *sim, int soldier) {
    Task *task = task_of(sim, soldier);
    if (!task || sim->soldiers[soldier].walk.motion != MOTION_MARCH) {
        return;
    }
    task->unreachable = true;
    bool was_ordered_there = task->order.kind == ORDER_ATTACK ||
                             (task->order.kind != ORDER_STEER && task->quarry == NOBODY);
    if (was_ordered_there && !task->said_unreachable) {
        task->said_unreachable = true;
        sim_emit_for_squad(sim, EVENT_UNREACHABLE, sim->soldiers[soldier].squad, 0);
    }
}

// This and the next few return the work that they took.
static int deliver(Sim *sim, int index, const Route *route, Vec2 goal) {
    Soldier *soldier = &sim->soldiers[index];
    Task *task = task_of(sim, index);
    if (soldier->request == PATH_TASK) {
        Party party = party_of(squad_of(sim, index), task->order.members);
        task->needs_path = false;
        formation_set_off(sim, task, &party, route, goal);
        return party.count * WORK_A_SOLDIER;
    }
    soldier->walk.goal = goal;
    route_copy(&sim->routes[index], route);
    walk_take_route(sim, index);
    return WORK_A_SOLDIER;
}

static void begin_search(Desk *desk) {
    SearchLimits limits = {float_min(desk->longest, desk->best_walk), desk->barriers,
                           desk->barrier_count};
    search_begin(&desk->search, desk->trip.start, desk->trip.end, limits);
    desk->searches++;
}

static int begin_next(Sim *sim, Desk *desk) {
    bool is_camps_turn =
        desk->players.count == 0 || (desk->camps.count > 0 && ++desk->picks % CAMPS_TURN == 0);
    int index = is_camps_turn ? desk->camps.first : desk->players.first;
    queue_leave(sim, index);
    if (sim->soldiers[index].request == PATH_NONE) {
        return 0;
    }
    desk->from = sim->bodies[index].at;
    bool can_start = nav_plan_trip(&sim->nav, desk->from, destination_of(sim, index), &desk->trip);
    if (!desk->trip.reaches) {
        report_unreachable(sim, index);
    }
    if (!can_start) { // it is shut in where no node lies
        route_straight(&desk->best, desk->from, desk->from);
        return deliver(sim, index, &desk->best, desk->from);
    }
    const Task *task = task_of(sim, index);
    desk->barrier_count = task && !task->has_no_way_round ? task->barrier_count : 0;
    for (int i = 0; i < desk->barrier_count; i++) {
        desk->barriers[i] = task->barriers[i];
    }
    desk->serving = index;
    desk->best.count = desk->searches = desk->vantage_count = 0;
    desk->best_walk = INFINITY;
    begin_search(desk);
    return desk->trip.work;
}

static bool has_a_rifle(const Sim *sim, int soldier) {
    Party party = {1, {soldier}};
    if (sim->soldiers[soldier].request == PATH_TASK) {
        party = party_of(squad_of(sim, soldier), task_of(sim, soldier)->order.members);
    }
    bool found = false;
    for (int i = 0; i < party.count; i++) {
        found |= sim->bodies[party.soldiers[i]].kind == KIND_RIFLE;
    }
    return found;
}

// Rifles who are sent after an enemy need get no nearer than a place with a lane.
static int consider_vantages(Sim *sim, Desk *desk) {
    const Task *task = task_of(sim, desk->serving);
    if (!task || task->quarry == NOBODY ||
        sim->soldiers[desk->serving].walk.motion != MOTION_MARCH ||
        !has_a_rifle(sim, desk->serving)) {
        return 0;
    }
    Vec2 enemy = sim->bodies[task->quarry].at;
    if (desk->trip.reaches &&
        desk->best_walk < vec2_distance(desk->from, enemy) + WORTH_A_VANTAGE) {
        return 0;
    }
    desk->best_walk =
        desk->trip.reaches ? desk->best_walk - sim->rules.weapon_range - WORTH_A_VANTAGE : INFINITY;
    desk->vantage_count = vantages_list(sim, desk->serving, enemy, desk->vantages);
    return VANTAGE_WORK;
}

// With no limit on length, only a barrier can make a search fail.
static void pass_on(Sim *sim, Desk *desk) {
    int soldier = desk->serving;
    desk->serving = NOBODY;
    if (desk->longest < INFINITY) {
        wait_at(sim, desk + 1, soldier);
    } else if (task_of(sim, soldier)) {
        task_of(sim, soldier)->has_no_way_round = true;
        paths_request(sim, soldier, sim->soldiers[soldier].request);
    }
}

static int end_search(Sim *sim, Desk *desk, bool is_found) {
    int work = 0;
    if (is_found) {
        work += route_from_search(&desk->best, &desk->search, desk->from, desk->trip.goal);
        desk->best_goal = desk->trip.goal;
        desk->best_walk = (float)search_length(&desk->search);
    }
    if (desk->searches == 1) {
        work += consider_vantages(sim, desk);
    }
    if (desk->searches <= desk->vantage_count) {
        nav_plan_trip(&sim->nav, desk->from, desk->vantages[desk->searches - 1], &desk->trip);
        begin_search(desk);
    } else if (desk->best.count > 0) {
        work += deliver(sim, desk->serving, &desk->best, desk->best_goal);
    } else {
        pass_on(sim, desk);
    }
    return work;
}

static bool has_work(const Desk *desk) {
    return desk->serving != NOBODY || desk->players.count + desk->camps.count > 0;
}

static bool is_overdue(const Sim *sim, const Desk *desk) {
    return desk == sim->planner.desks && desk->players.count > 0 &&
           sim->age - sim->planner.tickets[desk->players.first].since >= LONGEST_SHORT_WAIT;
}

static int serve(Sim *sim, Desk *desk, int budget) {
    int left = budget;
    while (has_work(desk) && (left > 0 || is_overdue(sim, desk))) {
        if (desk->serving == NOBODY) {
            left -= begin_next(sim, desk);
            continue;
        }
        int slice = int_max(left, 1);
        left -= slice;
        SearchStatus status = search_continue(&desk->search, &slice);
        left +=
            slice - (status == SEARCH_RUNNING ? 0 : end_search(sim, desk, status == SEARCH_FOUND));
    }
    return budget - left;
}

// Each desk has an equal share, and then, from the first, whatever the others have left.
void paths_serve(Sim *sim) {
    int budget = (int)sim->rules.search_budget;
    int spent = 0;
    for (int i = 0; i < 2 * DESK_COUNT; i++) {
        spent += serve(sim, &sim->planner.desks[i % DESK_COUNT],
                       i < DESK_COUNT ? budget / DESK_COUNT : budget - spent);
    }
    sim->planner.work_done += spent;
}
