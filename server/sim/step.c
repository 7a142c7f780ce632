// One tick, in order. This file is the place to start reading the simulation.
#include "server/sim/ai/ai.h"
#include "server/sim/bullets.h"
#include "server/sim/combat.h"
#include "server/sim/squads.h"
#include "server/sim/targets.h"

#include <assert.h>

void sim_emit(Sim *sim, Event event) {
    assert(sim->event_count < sim->max_events);
    event.tick = sim->tick;
    sim->events[sim->event_count++] = event;
}

void sim_emit_for_squad(Sim *sim, EventType type, int squad, uint32_t amount) {
    sim_emit(sim, (Event){.type = type, .squad = (uint32_t)squad, .amount = amount});
}

void sim_index_soldiers(Sim *sim) {
    pointgrid_clear(&sim->soldier_grid);
    for (int i = 0; i < sim->soldier_top; i++) {
        if (sim->bodies[i].kind != KIND_NONE) {
            pointgrid_add(&sim->soldier_grid, sim->bodies[i].at, i);
        }
    }
    pointgrid_sort(&sim->soldier_grid);
}

static void apply_input(Sim *sim, const Input *input) {
    if (input->squad >= (uint32_t)sim->max_squads) {
        return;
    }
    int squad = (int)input->squad;
    if (input->kind == INPUT_JOIN) {
        squads_join(sim, squad);
    } else if (input->kind == INPUT_LEAVE) {
        squads_leave(sim, squad);
    } else if (input->kind == INPUT_ORDER && sim->squads[squad].count > 0) {
        orders_give(sim, squad, &input->order);
    }
}

void sim_step(Sim *sim, const Input *inputs, int count) {
    assert(count <= MAX_TICK_INPUTS);
    sim->tick++;
    sim->age++;
    sim->event_count = 0;
    for (int i = 0; i < count; i++) {
        apply_input(sim, &inputs[i]);
    }
    targets_step(sim);
    ai_step(sim);
    sim_index_soldiers(sim);
    // Triggers are pulled after everyone has moved, so a lane is judged where friends really are.
    combat_step(sim);
    bullets_step(sim);
}
