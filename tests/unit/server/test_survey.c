// The survey's fast rows, and ledges.
#include "server/walkability/survey.h"
#include "tests/support/stage.h"

TEST(a_row_says_just_what_the_collision_code_says) {
    enum {
        SIDE = 12
    };
    Rng rng = {7};
    int counts[2] = {0};
    for (int round = 0; round < 300; round++) {
        uint8_t tiles[SIDE * SIDE];
        float heights[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            tiles[i] = rng_chance(&rng, 0.08f) ? (uint8_t)rng_below(&rng, 4) : TILE_EMPTY;
            heights[i] = rng_chance(&rng, 0.05f) ? 1.0f : 0.0f;
        }
        float size = (const float[]){1, 0.5f, 0.1f, 0.37f}[round % 4];
        Tilemap map = tilemap_make(SIDE, SIDE, size, tiles);
        tilemap_find_ledges(&map, round % 3 ? heights : NULL);
        Obstacle crate = {{{rng_between(&rng, 0, SIDE * size), 5 * size}, 0.3f * size}};
        Nav nav = nav_unbaked(
            &map, 0.05f * (float)(1 + rng_below(&rng, 8)) + (round % 7 ? 0 : COLLIDE_GRAZE), &crate,
            1);
        Lattice lattice = {0.1f, round % 5 ? 0.05f : 0, (int)(SIDE * size * 10),
                           (int)(SIDE * size * 10)};
        uint8_t fits[SIDE * 10];
        for (int y = 0; y < lattice.height; y++) {
            fits_mark_row(&nav, lattice, y, fits);
            for (int x = 0; x < lattice.width; x++) {
                CHECK(fits[x] == nav_fits(&nav, vec2(lattice_place(lattice, x),
                                                     lattice_place(lattice, y))),
                      "round %d at %d, %d", round, x, y);
                counts[fits[x]]++;
            }
        }
        nav_free(&nav);
        tilemap_free(&map);
    }
    assert_true(counts[0] > 100000 && counts[1] > 100000);
}

// The right half is a terrace, and its bottom row rises in steps.
static Level terrace(float step) {
    Level level = {0};
    Error error;
    assert_true(level_set_size(&level, 10, 7, 1, &error));
    level.heights = ALLOC(float, 70);
    for (int i = 0; i < 70; i++) {
        level.heights[i] = i % 10 >= 5 ? 2 * step : i == 64 ? step : 0;
    }
    return level;
}

TEST(a_squad_goes_round_a_ledge_by_the_steps_and_cannot_be_driven_over_it) {
    for (int too_steep = 0; too_steep < 2; too_steep++) {
        Level level = terrace(too_steep ? 0.5f : 0.4f);
        Error error;
        Sim *sim = sim_create(&(SimDesc){&level, rules_default(), .max_squads = 1}, &error);
        sim_add_squad(sim, 0, &(SquadDesc){.at = {3, 2}});
        BodyReport body;
        for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
            Order order =
                tick < 60 ? (Order){ORDER_STEER, {1, -0.1f}} : (Order){ORDER_MOVE, {7.5f, 1.5f}};
            sim_step(sim, &(Input){INPUT_ORDER, 0, .order = order}, tick <= 60);
            for (int cursor = 0; sim_next_body(sim, &cursor, &body);) {
                CHECK(fabsf(body.at.x - 5) > 0.245f || (body.at.y > 6 && !too_steep),
                      "on the ledge at tick %d", tick);
            }
        }
        for (int cursor = 0; sim_next_body(sim, &cursor, &body);) {
            assert_int_equal(body.at.x < 5, too_steep);
        }
        sim_destroy(sim);
        level_free(&level);
    }
}

RUN_TESTS(CASE(a_row_says_just_what_the_collision_code_says),
          CASE(a_squad_goes_round_a_ledge_by_the_steps_and_cannot_be_driven_over_it))
