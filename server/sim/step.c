// One tick, in order. This file is the place to start reading the simulation.
#include "server/sim/ai/ai.h"
#include "server/sim/bullets.h"
#include "server/sim/camps.h"
#include "server/sim/combat.h"
#include "server/sim/fog.h"
#include "server/sim/objects.h"
#include "server/sim/recovery.h"
#include "server/sim/targets.h"

#include <assert.h>

void sim_emit(Sim *sim, Event event) {
    assert(sim->event_count < sim->max_events);
    event.tick = sim->tick;
    event.by_is_hidden = fog_hides(sim, body_of_id(sim, event.by));
    event.on_is_hidden = fog_hides(sim, body_of_id(sim, event.on));
    sim->events[sim->event_count++] = event;
}

void sim_emit_for_squad(Sim *sim, EventType type, int squad, uint32_t amount) {
    sim_emit(sim, (Event){.type = type, .squad = (uint32_t)squad, .amount = amount});
}

void sim_request(Sim *sim, Request request) {
    assert(sim->request_count < sim_max_requests(sim->max_squads));
    sim->requests[sim->request_count++] = request;
}

static void index_teams(Sim *sim, PointGrid *grid, uint32_t teams) {
    pointgrid_clear(grid);
    for (int i = 0; i < sim->soldier_top; i++) {
        if (sim->bodies[i].kind != KIND_NONE && (teams >> sim->bodies[i].team & 1)) {
            pointgrid_add(grid, sim->bodies[i].at, i);
        }
    }
    pointgrid_sort(grid);
}

void sim_index_soldiers(Sim *sim) {
    sim->newcomer_count = 0;
    index_teams(sim, &sim->soldier_grid, ~0u);
    if (sim->teams & ~(1u << PLAYERS_TEAM)) {
        index_teams(sim, &sim->side_grids[0], 1u << PLAYERS_TEAM);
        index_teams(sim, &sim->side_grids[1], ~(1u << PLAYERS_TEAM));
    }
}

void sim_index_newcomers(Sim *sim) {
    if (sim->newcomer_count > 0) {
        sim_index_soldiers(sim);
    }
}

static void begin_tick(Sim *sim) {
    sim_index_newcomers(sim);
    if (!sim->tick_has_begun) {
        sim->tick_has_begun = true;
        sim->tick++;
        sim->age++;
        sim->event_count = sim->request_count = 0;
    }
}

void sim_apply(Sim *sim, const Input *input) {
    begin_tick(sim);
    if (input->kind == INPUT_ORDER && input->squad < (uint32_t)sim->max_squads &&
        sim->squads[input->squad].count > 0) {
        orders_give(sim, (int)input->squad, &input->order);
    }
}

void sim_step(Sim *sim, const Input *inputs, int count) {
    assert(count <= MAX_TICK_INPUTS);
    begin_tick(sim);
    for (int i = 0; i < count; i++) {
        sim_apply(sim, &inputs[i]);
    }
    targets_step(sim);
    camps_step(sim);
    sim_index_newcomers(sim);
    ai_step(sim);
    sim_index_soldiers(sim);
    fog_step(sim);
    // Triggers are pulled after everyone has moved, so a lane is judged where friends really are.
    combat_step(sim);
    bullets_step(sim);
    camps_listen(sim);
    recovery_step(sim);
    sim_index_newcomers(sim);
    objects_step(sim);
    sim->tick_has_begun = false;
}
