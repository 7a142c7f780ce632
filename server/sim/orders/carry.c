// The order to pick up someone who has fallen.
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/casualties.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"

#define ARMS_LENGTH 0.4f // between the bodies; twice that once it can get no nearer

// NOBODY unless it is a soldier who lies on the ground.
static int fallen_of(const Sim *sim, const Directive *order) {
    int body = body_of_id(sim, order->subject);
    bool lies = body != NOBODY && sim->bodies[body].kind == KIND_SOLDIER &&
                sim->bodies[body].hp == 0 && !(sim->bodies[body].stance & STANCE_CARRIED);
    return lies ? body : NOBODY;
}

static bool check(Sim *sim, int squad, Directive *order) {
    int fallen = fallen_of(sim, order);
    if (fallen == NOBODY || !(sim->bodies[fallen].seen_by >> squad_team(sim, squad) & 1)) {
        sim_emit_for_squad(sim, EVENT_REFUSED, squad, REFUSAL_NOTHING);
        return false;
    }
    order->vector = order->point = sim->bodies[fallen].at;
    tasks_pick_nearest(sim, squad, order);
    return true;
}

static void start(Sim *sim, int squad, const Directive *order) {
    tasks_claim(sim, squad, order)->keeps_places = true;
    walk_to(sim, party_of(sim->squads[squad], order->members).soldiers[0], MOTION_MARCH,
            order->vector);
}

// It comes to nothing, and says nothing, if they get up or someone else picks them up first.
static void step(Sim *sim, Task *task) {
    int soldier = task_party(sim, task).soldiers[0];
    int fallen = fallen_of(sim, &task->order);
    const Body *self = &sim->bodies[soldier];
    bool has_stopped = sim->soldiers[soldier].walk.motion != MOTION_MARCH;
    if (fallen != NOBODY) {
        const Body *body = &sim->bodies[fallen];
        float reach = self->radius + body->radius + (has_stopped ? 2.0f : 1.0f) * ARMS_LENGTH;
        bool is_in_reach =
            vec2_within(self->at, body->at, reach) && raycast_clear(&sim->map, self->at, body->at);
        if (soldier_is_stunned(sim, soldier) || !(is_in_reach || has_stopped)) {
            return;
        }
        if (is_in_reach) {
            casualties_put_down(sim, soldier);
            casualties_lift(sim, soldier, fallen);
        } else {
            sim_emit_for_squad(sim, EVENT_REFUSED, task->squad, REFUSAL_OUT_OF_REACH);
        }
    }
    tasks_release(sim, sim->squads[task->squad], task->order.members);
}

const OrderRule CARRY_RULE = {
    .check = check,
    .start = start,
    .step = step,
    .precedence = PRECEDENCE_ASIDE,
    .picks_places = true,
    .takes_stairs = true,
};
