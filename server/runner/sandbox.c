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

void sandbox_pack_map(const Sandbox *sandbox, int map, Buffer *for_players) {
    Level level;
    if (unpack(world_desc(sandbox->world), map, &sandbox->bakings[map]->commission, &level,
               &(Error){0})) {
        Level shown = level;
        shown.object_count = level_put_secrets_last(&level);
        level_pack(&shown, LEVEL_FOR_PLAYERS, for_players);
        level_free(&level);
    }
}

static void tell(const Sandbox *sandbox, const Input *input) {
    if (sandbox->overhear) {
        sandbox->overhear(sandbox->context, input);
    }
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
                         ALLOC(Baking *, count),
                         ALLOC(int, count),
                         ALLOC(int, count),
                         .saved_maps = saved_maps};
}

void sandbox_open_beside(Sandbox *sandbox, const Sandbox *other) {
    const WorldDesc *desc = world_desc(other->world);
    sandbox_open(sandbox, desc);
    for (int map = 0; map < desc->atlas->map_count; map++) {
        sandbox->bakings[map] = other->bakings[map];
        sandbox->bake_counts[map] = other->bake_counts[map];
        if (other->bakings[map]) {
            other->bakings[map]->users++;
        }
    }
}

bool sandbox_become(Sandbox *sandbox, const Sandbox *other) {
    World *copy = world_copy(other->world, sandbox->saved_maps);
    if (!copy) {
        return false;
    }
    world_destroy(sandbox->world);
    sandbox->world = copy;
    for (int map = 0; map < world_desc(copy)->atlas->map_count; map++) {
        sandbox->sims[map] = world_sim(copy, map);
    }
    json_object_update_new(sandbox->saved_maps->all, json_deep_copy(other->saved_maps->all));
    return true;
}

void sandbox_reopen(Sandbox *sandbox, const WorldDesc *desc) {
    for (int map = 0; map < desc->atlas->map_count; map++) {
        sim_destroy(sandbox->sims[map]);
        sandbox->sims[map] = NULL;
    }
    world_destroy(sandbox->world);
    saved_maps_clear(sandbox->saved_maps);
    sandbox->world = create_world(desc, sandbox->saved_maps);
    tell(sandbox, NULL);
}

static void let_go(Baking *baking) {
    if (baking && --baking->users == 0) {
        ground_destroy(baking->ground);
        free(baking);
    }
}

void sandbox_close(Sandbox *sandbox) {
    for (int map = 0; sandbox->world && map < world_desc(sandbox->world)->atlas->map_count; map++) {
        sim_destroy(sandbox->sims[map]);
        let_go(sandbox->bakings[map]);
    }
    world_destroy(sandbox->world);
    saved_maps_destroy(sandbox->saved_maps);
    FREE_ALL(sandbox->sims, sandbox->bakings, sandbox->bake_counts, sandbox->loadings);
    *sandbox = (Sandbox){0};
}

static Baking *bake(const WorldDesc *desc, int map, const Commission *commission, Error *error) {
    Level level;
    if (!unpack(desc, map, commission, &level, error)) {
        return NULL;
    }
    int shown_count = level_put_secrets_last(&level);
    SimDesc start = world_sim_desc(desc, &level);
    Ground *ground = ground_bake_to_share(&level, &start.rules, start.draft, error);
    level_free(&level);
    Baking *baking = ground ? ALLOC(Baking, 1) : NULL;
    if (baking) {
        *baking = (Baking){ground, *commission, shown_count, 1};
    }
    return baking;
}

static bool is_same_note(const Note *a, const Note *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->text, b->text) == 0 && a->number == b->number;
}

static bool is_same_commission(const Commission *a, const Commission *b) {
    return is_same_note(&a->seed, &b->seed) && is_same_note(&a->goal, &b->goal) &&
           is_same_note(&a->difficulty, &b->difficulty) && strcmp(a->terms, b->terms) == 0;
}

bool sandbox_load(Sandbox *sandbox, int map, Error *error) {
    const WorldDesc *desc = world_desc(sandbox->world);
    const Commission *commission = world_commission(sandbox->world, map);
    Baking **baking = &sandbox->bakings[map];
    sim_destroy(sandbox->sims[map]);
    sandbox->sims[map] = NULL;
    sandbox->loadings[map] = ++sandbox->loading_count;
    if (!*baking || !is_same_commission(&(*baking)->commission, commission)) {
        let_go(*baking);
        *baking = bake(desc, map, commission, error);
        sandbox->bake_counts[map]++;
    }
    if (*baking) {
        SimDesc start = world_sim_desc(desc, &(*baking)->ground->level);
        start.ground = (*baking)->ground;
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
    tell(sandbox, &(Input){INPUT_LOADED, .loaded = {(uint32_t)map, .has_failed = !*baking}});
    return sandbox->sims[map];
}

void sandbox_apply(Sandbox *sandbox, const Input *input) {
    const WorldDesc *desc = world_desc(sandbox->world);
    Sim *scene = world_sim(sandbox->world, desc->atlas->start);
    if (input->kind == INPUT_PLACE && scene && input->place.squad &&
        input->squad < (uint32_t)desc->max_squads) {
        SquadDesc squad = input->place.squad->desc;
        squad.team = (int)input->place.team;
        world_place(sandbox->world, (int)input->squad, input->squad + 1, desc->atlas->start,
                    &squad);
    } else if (input->kind == INPUT_LOOK && scene) {
        sim_look(scene);
    } else {
        world_apply(sandbox->world, input);
    }
    tell(sandbox, input);
}

void sandbox_serve(Sandbox *sandbox) {
    World *world = sandbox->world;
    for (int map = 0; map < world_desc(world)->atlas->map_count; map++) {
        Error ignored; // the squad that wanted it is told that its portal is broken
        if (world_wants_map(world, map)) {
            sandbox_load(sandbox, map, &ignored);
        }
    }
    sandbox_apply(sandbox, &(Input){INPUT_COMMITTED, .committed.claim_count = UINT32_MAX});
}
