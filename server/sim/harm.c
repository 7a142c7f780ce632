#include "server/sim/harm.h"

#include "server/sim/ai/orders.h"
#include "server/sim/outbox.h"
#include "server/sim/targets.h"

void harm_deal(Sim *sim, int victim, Event hit) {
    Body *body = &sim->bodies[victim];
    body->hp = int_max(0, body->hp - (int)hit.amount);
    hit.type = EVENT_HIT;
    hit.on = body_id(sim, victim);
    hit.at = body->at;
    sim_emit(sim, hit);
    if (body->hp > 0) {
        return;
    }
    hit.type = EVENT_KILLED;
    sim_emit(sim, hit);
    body->velocity = body->heading = vec2(0, 0);
    if (body_is_soldier(sim, victim)) {
        orders_forget(sim, victim);
    } else {
        targets_died(sim, victim);
    }
}
