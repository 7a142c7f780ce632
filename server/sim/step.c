// One tick, in order. This file is the place to start reading the simulation.
#include "server/sim/step.h"

#include "server/sim/ai/ai.h"
#include "server/sim/bullets.h"
#include "server/sim/combat.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/grids.h"
#include "server/sim/hostiles/camps.h"
#include "server/sim/hostiles/senses.h"
#include "server/sim/objects.h"
#include "server/sim/orders/orders.h"
#include "server/sim/outbox.h"
#include "server/sim/recovery.h"
#include "server/sim/targets.h"

#include <assert.h>

static void begin_tick(Sim *sim) {
    grids_index_newcomers(sim);
    if (!sim->clock.has_begun) {
        sim->clock = (Clock){sim->clock.tick + 1, .has_begun = true};
        sim->age++;
        outbox_clear(sim);
    }
}

void sim_apply(Sim *sim, const Input *input) {
    begin_tick(sim);
    if (input->kind == INPUT_ORDER && input->squad < (uint32_t)sim->roll.max_squads &&
        sim->squads[input->squad]->count > 0) {
        if (++sim->clock.orders > sim->outbox.order_room) {
            outbox_reserve(sim, sim->clock.orders);
        }
        orders_give(sim, (int)input->squad, &input->order);
    }
}

void sim_look(Sim *sim) {
    grids_index_newcomers(sim);
    senses_look(sim);
}

void sim_step(Sim *sim, const Input *inputs, int count) {
    assert(count <= MAX_TICK_INPUTS);
    begin_tick(sim);
    for (int i = 0; i < count; i++) {
        sim_apply(sim, &inputs[i]);
    }
    targets_step(sim);
    camps_step(sim);
    grids_index_newcomers(sim);
    ai_step(sim);
    grids_index_soldiers(sim);
    senses_look(sim);
    // Triggers are pulled after everyone has moved, so a lane is judged where friends really are.
    combat_step(sim);
    bullets_step(sim);
    grenades_step(sim);
    senses_listen(sim);
    recovery_step(sim);
    grids_index_newcomers(sim);
    objects_step(sim);
    doors_be_seen(sim);
    objects_be_seen(sim);
    sim->clock.has_begun = false;
}
