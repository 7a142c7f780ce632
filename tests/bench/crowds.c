// Cost follows the job: eight times the soldiers, on the same map.
#include "server/formats/map/arena.h"
#include "tests/bench/bench.h"
#include "tests/support/stage.h"

enum {
    TICKS = 10 * TICKS_PER_SECOND,
    TURNS = 5,
};

// Milliseconds a tick, their coming onto the map included.
static double cost_of(const Level *level, int squads, Vec2 spawn) {
    double best = INFINITY;
    for (int turn = 0; turn < TURNS; turn++) {
        Sim *sim =
            sim_create(&(SimDesc){level, rules_default(), .max_squads = squads}, &(Error){0});
        Micros start = clock_cpu();
        for (int i = 0; i < squads; i++) {
            assert_true(sim_add_squad(sim, i, &(SquadDesc){.at = spawn, .holding_fire = ~0u}));
        }
        for (int tick = 0; tick < TICKS; tick++) {
            sim_step(sim, NULL, 0);
        }
        best = fmin(best, (double)(clock_cpu() - start) / MILLISECOND / TICKS);
        sim_destroy(sim);
    }
    return best;
}

static double cost_of_hostiles(int camps) {
    Level level = level_of_rooms(1, 300, 1, false, 1);
    Rng rng = {1};
    for (int i = 0; i < camps; i++) {
        Vec2 at = {rng_between(&rng, 40, 290), rng_between(&rng, 40, 290)};
        level_object_set(level_add_object(&level, "hostile", "", at, &(Error){0}), "size", "16",
                         &(Error){0});
    }
    double cost = cost_of(&level, 1, vec2(4, 4));
    level_free(&level);
    return cost;
}

void bench_crowds(Table *table) {
    table_add_target(table, "a tick of 16,384 calm hostiles, beside 2,048", cost_of_hostiles(1024),
                     cost_of_hostiles(128), "ms", 10);
    Level field = level_of_rooms(1, 200, 1, false, 1);
    table_add_target(table, "a tick of 1,000 squads on one spawn, beside 125",
                     cost_of(&field, 1000, vec2(100, 100)), cost_of(&field, 125, vec2(100, 100)),
                     "ms", 12);
    level_free(&field);
    Level arena = arena_build();
    table_add_target(table, "  on the arena, which they overfill",
                     cost_of(&arena, 1000, vec2(5, 5)), cost_of(&arena, 125, vec2(5, 5)), "ms", 10);
    level_free(&arena);
}
