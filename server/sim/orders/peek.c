// The order to look under a shut door. What that shows is in ../fog.c.
#include "server/sim/ai/doorways.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/orders/approach.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"

#define PAST_THE_DOOR 0.1f

static bool check(Sim *sim, int squad, Directive *order) {
    Doorway way;
    if (!approach_find_way(sim, order, &way) || way.door == NOBODY) {
        sim_emit_for_squad(sim, EVENT_REFUSED, squad, REFUSAL_NOTHING);
        return false;
    }
    tasks_pick_nearest(sim, squad, order);
    return true;
}

// It ends when the door is opened.
static void step(Sim *sim, Task *task) {
    Party party = task_party(sim, task);
    const Doorway *way = &task->breach.way;
    Body *body = &sim->bodies[party.soldiers[0]];
    if (task->breach.step < BREACH_READY) {
        approach_step(sim, task, &party);
    } else if (!approach_is_shut(sim, way)) {
        approach_end(sim, task, task->breach.step == BREACH_READY ? REFUSAL_NOTHING : REFUSAL_NONE);
    } else if (tasks_is_relieved(sim, task,
                                 task->breach.step == BREACH_READY ? sim->age : task->started)) {
        approach_end(sim, task, REFUSAL_NONE);
    } else if (approach_step_up(sim, task, &party)) {
        task->started = task->breach.step == BREACH_READY ? sim->age : task->started;
        approach_next_step(sim, task, BREACH_OPEN);
        approach_face(sim, &party, doorway_inside(way, 2, 0));
        body->stance |= STANCE_PEEKING;
        sim->soldiers[party.soldiers[0]].eye = doorway_inside(way, PAST_THE_DOOR, 0);
        sim->last_peek = sim->age;
    } else {
        body->stance &= (uint8_t)~STANCE_PEEKING;
    }
}

const OrderRule PEEK_RULE = {
    .check = check,
    .start = approach_start,
    .step = step,
    .precedence = PRECEDENCE_ASIDE,
    .picks_places = true,
    .takes_stairs = true,
    .lasts = true,
};
