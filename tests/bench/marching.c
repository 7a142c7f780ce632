// What a soldier on the march costs.
#include "tests/bench/bench.h"
#include "tests/support/stage.h"

enum {
    ROOM = 15,
    TICKS = 20 * TICKS_PER_SECOND,
    ORDER_TICKS = 10 * TICKS_PER_SECOND
};

static Vec2 place_near(Rng *rng, const Sim *sim, Vec2 centre, float reach) {
    for (;;) {
        float x = centre.x + rng_between(rng, -reach, reach);
        Vec2 at = vec2(x, centre.y + rng_between(rng, -reach, reach));
        if (nav_fits(sim_nav(sim), at)) {
            return at;
        }
    }
}

// Microseconds for one soldier's tick, planning included, with every squad always on the march.
static double cost_of_marching(int rooms, int squads) {
    Level level = level_of_rooms(rooms, ROOM, 2, false, 1);
    Error error;
    Sim *sim = sim_create(&(SimDesc){&level, rules_default(), .max_squads = squads}, &error);
    Rng rng = {1};
    Vec2 *goals = ALLOC(Vec2, squads);
    Input *inputs = ALLOC(Input, squads);
    float half = (float)level.width / 2;
    for (int squad = 0; squad < squads; squad++) {
        goals[squad] = place_near(&rng, sim, vec2(half, half), half);
        sim_add_squad(sim, squad, &(SquadDesc){.at = goals[squad]});
    }
    Micros start = clock_cpu();
    for (int tick = 0; tick < TICKS; tick++) {
        int count = 0;
        for (int squad = 0; squad < squads; squad++) {
            if (tick == 0 || (tick + squad) % ORDER_TICKS == 0) {
                goals[squad] = place_near(&rng, sim, goals[squad], 40);
                inputs[count++] = (Input){INPUT_ORDER, (uint32_t)squad, {ORDER_MOVE, goals[squad]}};
            }
        }
        sim_step(sim, inputs, count);
    }
    double cost = (double)(clock_cpu() - start) / TICKS / (squads * DEFAULT_SQUAD_SOLDIERS);
    free(goals);
    free(inputs);
    sim_destroy(sim);
    level_free(&level);
    return cost;
}

void bench_marching(Table *table) {
    double few = cost_of_marching(10, 200);
    table_add(table, "a soldier's tick: 10,240 beside 1,000 at the same density",
              cost_of_marching(32, 2048), few, "us");
}
