// Changing one tile, on a small map and on the largest.
#include "common/base/rng.h"
#include "server/sim/sim.h"
#include "tests/bench/bench.h"
#include "tests/support/check.h"

enum {
    CHANGES = 2000
};

// In microseconds.
typedef struct Costs {
    double change, baking;
} Costs;

// Rooms at a pitch of 16 tiles, each with a door 2 wide to every neighbour.
static Level make_rooms(int side) {
    Level level = {.name = "rooms"};
    assert_true(level_set_size(&level, side, side, 1, &(Error){0}));
    for (int i = 0; i < side * side; i++) {
        int x = i % 16;
        int y = i / side % 16;
        level.tiles[i] = (x == 0 && y / 2 != 4) || (y == 0 && x / 2 != 4) ? TILE_WALL : TILE_EMPTY;
    }
    return level;
}

// Each tile is turned to its opposite, and later back, so walls are both holed and built.
static Costs measure(int side) {
    Level level = make_rooms(side);
    Error error;
    Micros began = clock_cpu();
    Sim *sim = sim_create(&(SimDesc){&level, rules_default(), .max_squads = 1}, &error);
    Costs costs = {INFINITY, (double)(clock_cpu() - began)};
    CHECK(sim, "%s", error.text);
    for (int round = 0; round < 2 * BEST_OF; round++) {
        Rng rng = {(uint64_t)round / 2};
        began = clock_cpu();
        for (int i = 0; i < CHANGES; i++) {
            int x = rng_below(&rng, level.width);
            int y = rng_below(&rng, level.height);
            Tile tile = tilemap_get(sim_map(sim), x, y) == TILE_WALL ? TILE_EMPTY : TILE_WALL;
            assert_true(sim_set_tile(sim, x, y, tile, &error));
        }
        costs.change = fmin(costs.change, (double)(clock_cpu() - began) / CHANGES);
        sim_step(sim, NULL, 0);
    }
    sim_destroy(sim);
    level_free(&level);
    return costs;
}

void bench_ground(Table *table) {
    Costs small = measure(256);
    Costs large = measure(2048);
    table_add_target(table, "changing a tile on 2048x2048, beside 256x256", large.change,
                     small.change, "us", 8);
    table_add_target(table, "the same, beside baking that map", large.change, large.baking, "us",
                     1 / 100.0);
}
