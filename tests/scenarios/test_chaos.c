// Random maps, rules and orders. The referee checks every tick that nobody is in a wall, is too
// fast or fires through a friend; afterwards, everyone must be able to come to rest.
#include "tests/support/stage.h"

enum {
    SEEDS = 150,
    SIDE = 20,
    SQUADS = 5
};

static Vec2 anywhere(Rng *rng) {
    float x = rng_between(rng, -1, SIDE + 1);
    return vec2(x, rng_between(rng, -1, SIDE + 1));
}

static Level random_level(Rng *rng) {
    Level level = {0};
    Error error;
    assert_true(level_set_size(&level, SIDE, SIDE, 1, &error));
    float density = rng_between(rng, 0, 0.35f);
    for (int i = 0; i < SIDE * SIDE; i++) {
        level.tiles[i] = rng_chance(rng, density) ? (uint8_t)(1 + rng_below(rng, 3)) : TILE_EMPTY;
    }
    for (int i = 0; i < 6; i++) {
        int x = rng_below(rng, SIDE);
        int y = rng_below(rng, SIDE);
        level.tiles[y * SIDE + x] = TILE_EMPTY;
        float off_centre = i % 2 ? 0 : rng_between(rng, -0.4f, 0.4f);
        level_add_object(&level, i % 2 ? "target" : "chest", "",
                         vec2((float)x + 0.5f + off_centre, (float)y + 0.5f), &error);
    }
    return level;
}

static Order random_order(Stage *stage) {
    Rng *rng = &stage->rng;
    Order order = {
        .kind = (uint32_t)(rng_chance(rng, 0.4f) ? ORDER_MOVE : rng_below(rng, ORDER_KIND_COUNT))};
    order.vector = order.kind >= ORDER_STEER ? vec2_compass(rng_below(rng, 16)) : anywhere(rng);
    order.choice = (uint32_t)rng_below(rng, 2);
    order.queue = rng_chance(rng, 0.2f);
    return order;
}

static void give_random_order(Stage *stage) {
    int squad = rng_below(&stage->rng, SQUADS);
    Order order = random_order(stage);
    bool selects = rng_chance(&stage->rng, 0.3f);
    for (int i = 0; selects && i < stage->soldier_count; i++) {
        if (stage->bodies[i].squad == squad && rng_chance(&stage->rng, 0.5f)) {
            order.soldiers[order.soldier_count++] = stage->bodies[i].id;
        }
    }
    stage_order(stage, squad, order);
}

TEST(whatever_is_ordered_the_rules_hold) {
    for (int seed = 0; seed < SEEDS; seed++) {
        Rng rng = {(uint64_t)seed};
        Level level = random_level(&rng);
        Rules rules = rules_default();
        rules.search_budget = seed % 4 ? rules.search_budget : 50;
        rules.soldier_speed = seed % 5 ? rules.soldier_speed : 8;
        Stage *stage = stage_open((StageDesc){.level = &level,
                                              .split = (int[]){1, 1, 2, 5}[seed / 4 % 4],
                                              .seed = (uint64_t)seed,
                                              .rules = &rules});
        for (int squad = 0; squad < SQUADS; squad++) {
            stage_add(stage, (SquadDesc){.team = squad == 0, .at = anywhere(&rng)});
        }
        for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
            if (rng_chance(&rng, 0.1f)) {
                give_random_order(stage);
            }
            stage_step(stage);
        }
        for (int squad = 0; squad < SQUADS; squad++) {
            stage_order(stage, squad, (Order){ORDER_STOP});
            stage_hold_fire(stage, squad);
        }
        stage_settle(stage, 12);
        stage_close(stage);
        level_free(&level);
    }
}

RUN_TESTS(CASE(whatever_is_ordered_the_rules_hold))
