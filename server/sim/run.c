#include "server/sim/run.h"

#include "server/sim/ai/paths.h"
#include "server/sim/ai/queues.h"
#include "server/sim/ai/traffic.h"
#include "server/sim/bullets.h"
#include "server/sim/combat.h"
#include "server/sim/doors.h"
#include "server/sim/grenades.h"
#include "server/sim/grids.h"
#include "server/sim/hostiles/camps.h"
#include "server/sim/modifiers.h"
#include "server/sim/objects/objects.h"
#include "server/sim/outbox.h"
#include "server/sim/roll.h"
#include "server/sim/squads.h"
#include "server/sim/targets.h"
#include "server/sim/terrain.h"

static void arm(Sim *sim, const Armoury *draft) {
    draft_settle(draft, &sim->rules, &sim->armoury);
    sim->most_pellets = 1;
    for (int i = 0; i < sim->armoury.unit_count; i++) {
        modifiers_note_unit(sim, i);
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
    sim->drawn_digest = ground->digest;
    sim->clock.tick = desc->tick;
    sim->has_teams = desc->sides != NULL;
    int side_count =
        desc->max_soldiers > 0 || !desc->takes_levies ? MAX_TEAMS : 1; // a scene has any
    for (int team = 0; team < MAX_TEAMS; team++) {
        sim->sides[team] = desc->sides ? desc->sides[team] : (uint8_t)team;
        sim->team_names[team] = desc->team_names[team];
        side_count =
            desc->team_names[team] ? int_max(side_count, sim->sides[team] + 1) : side_count;
    }
    sim->sides[NEUTRAL_TEAM] = NEUTRAL_TEAM;
    sim->level = level_copy_objects(&ground->level);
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
    objects_open(sim, side_count);
    return sim;
}

void sim_join_world(Sim *sim, Tick tick, const Flags *flags) {
    sim->clock.tick = tick;
    sim->flags = flags;
    for (int door = 0; door < sim->ground->door_count; door++) {
        if (flags_has(flags, sim->level.objects[sim->ground->doors[door].object].key)) {
            doors_put(sim, door, OBJECT_USED);
        }
    }
}

bool sim_can_be_copied(const Sim *sim) {
    return !sim->own_ground && sim->terrain.layer_count == 0;
}

Sim *sim_copy(const Sim *original, const Flags *flags) {
    Sim *sim = alloc_copy(original, 1, 1, sizeof *sim);
    sim->flags = flags;
    sim->blows = NULL;
    combat_reserve(sim);
    paths_unshare(sim);
    queues_unshare(sim);
    bullets_unshare(sim);
    grids_unshare(sim);
    roll_unshare(sim);
    camps_unshare(sim);
    doors_unshare(sim);
    objects_unshare(sim);
    traffic_unshare(sim);
    outbox_unshare(sim);
    UNSHARE(sim->grenades, 1, 1);
    UNSHARE(sim->target_returns, sim->roll.target_count, sim->roll.target_count);
    return sim;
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
    objects_close(sim);
    terrain_close(sim);
    level_free(&sim->level);
    for (int size = 0; size < MAX_BODY_SIZES; size++) {
        free(sim->passages[size]);
    }
    ground_destroy(sim->own_ground);
    FREE_ALL(sim->outbox.events, sim->outbox.requests, sim->outbox.updates, sim->blows,
             sim->target_returns, sim);
}
