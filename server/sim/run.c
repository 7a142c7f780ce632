#include "server/sim/run.h"

#include "server/sim/ai/paths.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/traffic.h"
#include "server/sim/bullets.h"
#include "server/sim/camps.h"
#include "server/sim/grids.h"
#include "server/sim/roll.h"
#include "server/sim/squads.h"
#include "server/sim/targets.h"

Sim *sim_create(const SimDesc *desc, Error *error) {
    Ground *own = desc->ground ? NULL : ground_bake(desc->level, &desc->rules, error);
    const Ground *ground = own ? own : desc->ground;
    if (!ground) {
        return NULL;
    }
    Sim *sim = ALLOC(Sim, 1);
    sim->ground = ground;
    sim->own_ground = own;
    sim->map = ground->map;
    sim->nav = ground->nav;
    sim->rules = desc->rules;
    sim->seed = desc->seed;
    sim->clock.tick = desc->tick;
    int camps;
    int camp_soldiers;
    sim->camps = camps_make(&ground->level, desc->is_peaceful, &camps, &camp_soldiers);
    roll_open(sim, desc, camps, camp_soldiers);
    grids_open(sim);
    bullets_open(sim);
    queues_open(sim);
    paths_open(sim);
    traffic_open(sim);
    squads_make_room(sim, 0);
    targets_open(sim);
    return sim;
}

void sim_join_world(Sim *sim, Tick tick, const Flags *flags) {
    sim->clock.tick = tick;
    sim->flags = flags;
}

void sim_destroy(Sim *sim) {
    if (!sim) {
        return;
    }
    paths_close(sim);
    queues_close(sim);
    bullets_close(sim);
    grids_close(sim);
    roll_close(sim);
    camps_free(sim->camps);
    ground_destroy(sim->own_ground);
    FREE_ALL(sim->outbox.events, sim->outbox.requests, sim->blows, sim->passages,
             sim->target_returns, sim);
}
