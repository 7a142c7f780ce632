#include "server/formats/sandbox.h"

#include "protocol/codec/level_pack.h"

Sim *sandbox_build_map(const WorldDesc *desc, int map, Buffer *for_players, Error *error) {
    Level level;
    if (!level_unpack(buffer_bytes(&desc->atlas->maps[map].contents), &level, error)) {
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

void sandbox_open(Sandbox *sandbox, const WorldDesc *desc) {
    *sandbox = (Sandbox){world_create(desc), ALLOC(Sim *, desc->atlas->map_count)};
}

void sandbox_close(Sandbox *sandbox) {
    for (int map = 0; sandbox->world && map < world_desc(sandbox->world)->atlas->map_count; map++) {
        sim_destroy(sandbox->sims[map]);
    }
    world_destroy(sandbox->world);
    free(sandbox->sims);
    *sandbox = (Sandbox){0};
}

bool sandbox_load(Sandbox *sandbox, int map, Error *error) {
    sim_destroy(sandbox->sims[map]);
    sandbox->sims[map] = sandbox_build_map(world_desc(sandbox->world), map, NULL, error);
    world_install(sandbox->world, map, sandbox->sims[map]);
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
    world_apply(world, &(Input){INPUT_COMMITTED, .committed.claim_count = MAX_CLAIMS});
}
