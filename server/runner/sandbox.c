#include "server/runner/sandbox.h"

#include "protocol/codec/level_pack.h"
#include "server/formats/map/recipe_file.h"
#include "server/runner/map_state.h"

#include <string.h>

static bool unpack(const WorldDesc *desc, int map, const Commission *commission, Level *level,
                   Error *error) {
    bool ok = level_unpack(buffer_bytes(&desc->atlas->maps[map].contents), level, error) &&
              recipe_carry_out(desc->atlas, commission, level, error);
    if (!ok) {
        level_free(level);
    }
    return ok;
}

Sim *sandbox_build_map(const WorldDesc *desc, int map, const Commission *commission,
                       Buffer *for_players, Error *error) {
    Level level;
    if (!unpack(desc, map, commission, &level, error)) {
        return NULL;
    }
    Level shown = level;
    shown.object_count = level_put_secrets_last(&level);
    SimDesc start = world_sim_desc(desc, &level);
    Sim *sim = sim_create(&start, error);
    if (sim && for_players) {
        level_pack(&shown, LEVEL_FOR_PLAYERS, for_players);
    }
    level_free(&level);
    return sim;
}

static World *create_world(const WorldDesc *desc, SavedMaps *saved_maps) {
    WorldDesc own = *desc;
    own.on_unloading = map_state_save;
    own.keeper = saved_maps;
    return world_create(&own);
}

void sandbox_open(Sandbox *sandbox, const WorldDesc *desc) {
    int count = desc->atlas->map_count;
    SavedMaps *saved_maps = saved_maps_create(NULL);
    *sandbox = (Sandbox){create_world(desc, saved_maps),
                         ALLOC(Sim *, count),
                         ALLOC(Ground *, count),
                         ALLOC(Commission, count),
                         ALLOC(int, count),
                         ALLOC(int, count),
                         ALLOC(int, count),
                         .saved_maps = saved_maps};
}

void sandbox_reopen(Sandbox *sandbox, const WorldDesc *desc) {
    for (int map = 0; map < desc->atlas->map_count; map++) {
        sim_destroy(sandbox->sims[map]);
        sandbox->sims[map] = NULL;
    }
    world_destroy(sandbox->world);
    saved_maps_clear(sandbox->saved_maps);
    sandbox->world = create_world(desc, sandbox->saved_maps);
}

void sandbox_close(Sandbox *sandbox) {
    for (int map = 0; sandbox->world && map < world_desc(sandbox->world)->atlas->map_count; map++) {
        sim_destroy(sandbox->sims[map]);
        ground_destroy(sandbox->grounds[map]);
    }
    world_destroy(sandbox->world);
    saved_maps_destroy(sandbox->saved_maps);
    FREE_ALL(sandbox->sims, sandbox->grounds, sandbox->commissions, sandbox->shown_counts,
             sandbox->bakings, sandbox->loadings);
    *sandbox = (Sandbox){0};
}

static Ground *bake(Sandbox *sandbox, int map, Error *error) {
    const WorldDesc *desc = world_desc(sandbox->world);
    Level level;
    if (!unpack(desc, map, &sandbox->commissions[map], &level, error)) {
        return NULL;
    }
    sandbox->bakings[map]++;
    sandbox->shown_counts[map] = level_put_secrets_last(&level);
    SimDesc start = world_sim_desc(desc, &level);
    Ground *ground = ground_bake(&level, &start.rules, start.draft, error);
    level_free(&level);
    return ground;
}

static bool is_same_note(const Note *a, const Note *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->text, b->text) == 0 && a->number == b->number;
}

static void forget_stale_ground(Sandbox *sandbox, int map) {
    Commission *old = &sandbox->commissions[map];
    const Commission *new = world_commission(sandbox->world, map);
    if (!is_same_note(&old->seed, &new->seed) || !is_same_note(&old->goal, &new->goal) ||
        !is_same_note(&old->difficulty, &new->difficulty) || strcmp(old->terms, new->terms) != 0) {
        ground_destroy(sandbox->grounds[map]);
        sandbox->grounds[map] = NULL;
        *old = *new;
    }
}

bool sandbox_load(Sandbox *sandbox, int map, Error *error) {
    const WorldDesc *desc = world_desc(sandbox->world);
    sim_destroy(sandbox->sims[map]);
    sandbox->sims[map] = NULL;
    sandbox->loadings[map] = ++sandbox->loading_count;
    forget_stale_ground(sandbox, map);
    const Ground *ground = sandbox->grounds[map] =
        sandbox->grounds[map] ? sandbox->grounds[map] : bake(sandbox, map, error);
    if (ground) {
        SimDesc start = world_sim_desc(desc, &ground->level);
        start.ground = ground;
        sandbox->sims[map] = sim_create(&start, error);
    }
    const json_t *parts = saved_maps_find(sandbox->saved_maps, desc->atlas->maps[map].name);
    bool is_resumed = sandbox->sims[map] && map_state_restore(sandbox->sims[map], parts);
    world_install(sandbox->world, map, sandbox->sims[map]);
    if (is_resumed) {
        map_state_resume(sandbox->world, map, parts);
    } else {
        saved_maps_forget(sandbox->saved_maps, desc->atlas->maps[map].name);
    }
    return sandbox->sims[map];
}

void sandbox_serve(Sandbox *sandbox) {
    World *world = sandbox->world;
    for (int map = 0; map < world_desc(world)->atlas->map_count; map++) {
        Error ignored; // the squad that wanted it is told that its portal is broken
        if (world_wants_map(world, map)) {
            sandbox_load(sandbox, map, &ignored);
        }
    }
    world_apply(world, &(Input){INPUT_COMMITTED, .committed.claim_count = UINT32_MAX});
}
