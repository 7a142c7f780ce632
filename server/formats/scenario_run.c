#include "server/formats/scenario.h"

Sim *scenario_start(const Scenario *scenario, Error *error) {
    SimDesc desc = {.level = &scenario->level,
                    .rules = scenario->rules,
                    .seed = scenario->seed,
                    .max_squads = scenario->squad_count};
    for (int i = 0; i < scenario->squad_count; i++) {
        int count = scenario->squads[i].soldier_count;
        desc.max_soldiers += count ? count : DEFAULT_SQUAD_SOLDIERS;
    }
    Sim *sim = sim_create(&desc, error);
    for (int i = 0; sim && i < scenario->squad_count; i++) {
        sim_add_squad(sim, i, &scenario->squads[i]);
    }
    return sim;
}

void scenario_step(const Scenario *scenario, Sim *sim, int *next_order) {
    int first = *next_order;
    while (*next_order < scenario->order_count &&
           (Tick)scenario->order_ticks[*next_order] == sim_tick(sim) + 1) {
        ++*next_order;
    }
    sim_step(sim, scenario->orders + first, *next_order - first);
}
