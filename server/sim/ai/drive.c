#include "server/sim/ai/drive.h"

#include "server/sim/ai/formation.h"
#include "server/sim/ai/walk.h"

enum {
    LAPSE_TICKS = TICKS_PER_SECOND / 2,
    REFORM_TICKS = 4
};

// The leader has a route like anyone else, so that friends can tell where it is going.
#define ROUTE_AHEAD 2.0f

void drive_renew(Sim *sim, Task *task, Vec2 direction) {
    task->order.vector = vec2_unit(direction);
    task->lapses = vec2_is_zero(task->order.vector) ? sim->age : sim->age + LAPSE_TICKS;
}

void drive_step(Sim *sim, Task *task, const Party *party) {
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
