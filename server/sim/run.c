#include "server/sim/run.h"

#include "server/sim/ai/paths.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/traffic.h"
#include "server/sim/bullets.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/grids.h"
#include "server/sim/hostiles/camps.h"
#include "server/sim/roll.h"
#include "server/sim/squads.h"
#include "server/sim/targets.h"

static void arm(Sim *sim, const Armoury *draft) {
    draft_settle(draft, &sim->rules, &sim->armoury);
    sim->most_pellets = 1;
    for (int i = 0; i < sim->armoury.unit_count; i++) {
        const Unit *unit = &sim->armoury.units[i];
        sim->most_pellets =
            int_max(sim->most_pellets, (int)sim->armoury.gear[unit->weapon].pellets);
        sim->least_cosines[i] =
            unit->field_of_view < 360 ? vec2_from_degrees(unit->field_of_view / 2).x : -2;
        sim->top_speed = float_max(sim->top_speed, unit->speed);
    }
}

Sim *sim_create(const SimDesc *desc, Error *error) {
    Ground *own = desc->ground ? NULL : ground_bake(desc->level, &desc->rules, desc->draft, error);
    const Ground *ground = own ? own : desc->ground;
    if (!ground) {
        return NULL;
    }
    Sim *sim = ALLOC(Sim, 1);
    sim->ground = ground;
    sim->own_ground = own;

    sim->rules = desc->rules;
    sim->seed = desc->seed;
    sim->clock.tick = desc->tick;
    sim->has_teams = desc->sides != NULL;
    for (int team = 0; team < MAX_TEAMS; team++) {
        sim->sides[team] = desc->sides ? desc->sides[team] : (uint8_t)team;
    }
    sim->barred = ALLOC(uint8_t, ground->level.object_count);
    sim->last_seen.known = alloc_zeroed((size_t)ground->level.object_count, MAX_TEAMS);
    arm(sim, desc->draft);
    doors_begin(sim);
    grenades_open(sim);
    int camps;
    int camp_soldiers;
    sim->camps = camps_make(&ground->level, &sim->armoury, desc, &camps, &camp_soldiers);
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
    doors_reset(sim, flags);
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
    grenades_close(sim);
    doors_end(sim);
    for (int size = 0; size < MAX_BODY_SIZES; size++) {
        free(sim->passages[size]);
    }
    ground_destroy(sim->own_ground);
    FREE_ALL(sim->outbox.events, sim->outbox.requests, sim->blows, sim->barred,
             sim->last_seen.known, sim->target_returns, sim);
}
