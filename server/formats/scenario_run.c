#include "server/formats/scenario_run.h"

static WorldDesc describe(const Scenario *scenario) {
    WorldDesc desc = {.atlas = &scenario->atlas,
                      .rules = scenario->rules,
                      .seed = scenario->seed,
                      .loot_seed = scenario->seed,
                      .max_squads = scenario->squad_count};
    for (int i = 0; i < scenario->squad_count; i++) {
        int count = scenario->squads[i].soldier_count;
        desc.max_soldiers += count ? count : scenario->atlas.draft.squad_count;
    }
    return desc;
}

static bool set_the_scene(const Scenario *scenario, Sandbox *sandbox, Error *error) {
    bool ok = sandbox_load(sandbox, scenario->atlas.start, error);
    for (int i = 0; ok && i < scenario->squad_count; i++) {
        world_place(sandbox->world, i, (uint32_t)i + 1, scenario->atlas.start,
                    &scenario->squads[i]);
    }
    for (int i = 0; ok && i < scenario->goods_count; i++) {
        world_apply(sandbox->world, &scenario->goods[i]);
    }
    if (ok) {
        sim_look(sandbox->sims[scenario->atlas.start]);
    }
    return ok;
}

bool scenario_start(const Scenario *scenario, Sandbox *sandbox, Error *error) {
    WorldDesc desc = describe(scenario);
    sandbox_open(sandbox, &desc);
    return set_the_scene(scenario, sandbox, error);
}

bool scenario_restart(const Scenario *scenario, Sandbox *sandbox, Error *error) {
    WorldDesc desc = describe(scenario);
    sandbox_reopen(sandbox, &desc);
    return set_the_scene(scenario, sandbox, error);
}

void scenario_step(const Scenario *scenario, Sandbox *sandbox, int *next_order) {
    sandbox_serve(sandbox);
    while (*next_order < scenario->order_count &&
           (Tick)scenario->order_ticks[*next_order] == world_tick(sandbox->world) + 1) {
        world_apply(sandbox->world, &scenario->orders[(*next_order)++]);
    }
    world_step(sandbox->world);
}

const Sim *scenario_scene(const World *world) {
    const WorldDesc *desc = world_desc(world);
    return world_sim(world, desc->max_squads > 0 ? world_map_of(world, 0) : desc->atlas->start);
}
