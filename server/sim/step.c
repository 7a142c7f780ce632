// One tick, in order. This file is the place to start reading the simulation.
#include "server/sim/step.h"

#include "server/sim/ai/ai.h"
#include "server/sim/bullets.h"
#include "server/sim/casualties.h"
#include "server/sim/charges.h"
#include "server/sim/combat.h"
#include "server/sim/contacts.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/grids.h"
#include "server/sim/hostiles/camps.h"
#include "server/sim/hostiles/senses.h"
#include "server/sim/labour.h"
#include "server/sim/modifiers.h"
#include "server/sim/objects/light.h"
#include "server/sim/objects/objects.h"
#include "server/sim/objects/sentries.h"
#include "server/sim/objects/usage.h"
#include "server/sim/orders/orders.h"
#include "server/sim/outbox.h"
#include "server/sim/recovery.h"
#include "server/sim/targets.h"
#include "server/sim/terrain.h"

#include <assert.h>

void sim_begin_tick(Sim *sim) {
    grids_index_newcomers(sim);
    objects_index(sim);
    if (!sim->clock.has_begun) {
        sim->clock = (Clock){sim->clock.tick + 1, .has_begun = true};
        sim->age++;
        outbox_clear(sim);
    }
}

void sim_apply(Sim *sim, const Input *input) {
    sim_begin_tick(sim);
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
    light_step(sim);
    senses_look(sim);
    sentries_look(sim);
}

void sim_step(Sim *sim, const Input *inputs, int count) {
    assert(count <= MAX_TICK_INPUTS);
    sim_begin_tick(sim);
    for (int i = 0; i < count; i++) {
        sim_apply(sim, &inputs[i]);
    }
    modifiers_step(sim);
    targets_step(sim);
    camps_step(sim);
    grids_index_newcomers(sim);
    ai_step(sim);
    casualties_go_with_carriers(sim);
    grids_index_soldiers(sim);
    light_step(sim);
    senses_look(sim);
    sentries_look(sim);
    // Triggers are pulled after everyone has moved, so a lane is judged where friends really are.
    combat_step(sim);
    sentries_fight(sim);
    bullets_step(sim);
    charges_step(sim);
    grenades_step(sim);
    sentries_feel(sim);
    senses_listen(sim);
    contacts_step(sim);
    recovery_step(sim);
    grids_index_newcomers(sim);
    objects_index(sim);
    objects_step(sim);
    labour_step(sim);
    doors_be_seen(sim);
    terrain_be_seen(sim);
    objects_be_seen(sim);
    sim->clock.has_begun = false;
}
