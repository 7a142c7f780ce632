#include "server/sim/ai/paths.h"

#include "server/sim/ai/formation.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"

// What handing a route out costs, in the units of the budget.
enum {
    WORK_A_SOLDIER = 50
};

void paths_request(Sim *sim, int index, PathRequest request) {
    Planner *planner = &sim->planner;
    Soldier *soldier = &sim->soldiers[index];
    soldier->request = request;
    if (planner->serving == index) {
        planner->serving = NOBODY;
    }
    // Each soldier is in the ring at most once, so it cannot overflow.
    if (request != PATH_NONE && !soldier->in_path_queue) {
        soldier->in_path_queue = true;
        planner->queue[(planner->head + planner->count++) % sim->max_soldiers] = index;
    }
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

// Returns the work that it took.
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

static int begin_next(Sim *sim) {
    Planner *planner = &sim->planner;
    int index = planner->queue[planner->head];
    planner->head = (planner->head + 1) % sim->max_soldiers;
    planner->count--;
    Soldier *soldier = &sim->soldiers[index];
    soldier->in_path_queue = false;
    if (soldier->request == PATH_NONE) {
        return 0;
    }
    Vec2 to = soldier->request == PATH_TASK ? task_destination(sim, task_of(sim, index))
                                            : soldier->walk.goal;
    planner->from = sim->bodies[index].at;
    bool can_start = nav_plan_trip(&sim->nav, planner->from, to, &planner->trip);
    if (!planner->trip.reaches) {
        report_unreachable(sim, index);
    }
    if (!can_start) { // it is shut in where no node lies
        Route nowhere;
        route_straight(&nowhere, planner->from, planner->from);
        return deliver(sim, index, &nowhere, planner->from);
    }
    planner->serving = index;
    search_begin(&planner->search, planner->trip.start, planner->trip.end);
    return planner->trip.work;
}

void paths_serve(Sim *sim) {
    Planner *planner = &sim->planner;
    int budget = (int)sim->rules.search_budget;
    while (budget > 0 && (planner->serving != NOBODY || planner->count > 0)) {
        if (planner->serving == NOBODY) {
            budget -= begin_next(sim);
        } else if (search_continue(&planner->search, &budget) == SEARCH_FOUND) {
            // A search cannot fail, since its two ends are known to be in one region.
            Route route;
            budget -=
                route_from_search(&route, &planner->search, planner->from, planner->trip.goal);
            budget -= deliver(sim, planner->serving, &route, planner->trip.goal);
        }
    }
    planner->work_done += (int)sim->rules.search_budget - budget;
}
