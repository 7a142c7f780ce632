// The steer order: the player drives the leader, and the rest follow.
#include "server/sim/ai/formation.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/orders/moves.h"
#include "server/sim/orders/rule.h"

enum {
    LAPSE_TICKS = TICKS_PER_SECOND / 2,
    REFORM_TICKS = 4
};

// The leader has a route like anyone else, so that friends can tell where it is going.
#define ROUTE_AHEAD 2.0f

// It is sent many times a second, and each after the first only renews the task. Zero stops it.
static void start(Sim *sim, int squad, const Directive *order) {
    Task *task = task_of(sim, party_of(sim->squads[squad], order->members).soldiers[0]);
    if (!task || task->order.rule != order->rule || task->order.members != order->members) {
        task = tasks_claim(sim, squad, order);
    }
    task->order.vector = vec2_unit(order->vector);
    task->lapses = vec2_is_zero(task->order.vector) ? sim->age : sim->age + LAPSE_TICKS;
}

static void drive(Sim *sim, Task *task, const Party *party) {
    int leader = party->soldiers[0];
    Walk *walk = &sim->soldiers[leader].walk;
    Vec2 at = sim->bodies[leader].at;
    if (sim->age < task->lapses) {
        bool starting = walk->motion != MOTION_DRIVEN;
        if (starting) {
            walk_begin(sim, leader, MOTION_DRIVEN, at);
        }
        sim->soldiers[leader].yield.until = 0;
        walk_move_goal(sim, leader, vec2_along(at, task->order.vector, ROUTE_AHEAD));
        route_straight(&sim->routes[leader], at, walk->goal);
        walk_take_route(sim, leader);
        if (starting || sim_is_turn(sim, leader, REFORM_TICKS)) {
            formation_form_up(sim, party, task->order.vector, MOTION_MARCH);
        }
    } else if (walk->motion == MOTION_DRIVEN) {
        Vec2 direction = route_direction(&sim->routes[leader], 1);
        walk_finish(sim, leader);
        formation_form_up(sim, party, direction, MOTION_MARCH);
    }
}

static void step(Sim *sim, Task *task) {
    Party party = task_party(sim, task);
    drive(sim, task, &party);
    moves_end_if_there(sim, task, &party);
}

const OrderRule STEER_RULE = {
    .start = start,
    .step = step,
    .precedence = PRECEDENCE_REPLACES,
    .is_driven = true,
};
