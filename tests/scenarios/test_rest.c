// Arriving, and staying put.
#include "server/formats/map/arena.h"
#include "tests/support/stage.h"

static void arrive_and_rest(const Level *level, int seed) {
    Stage *stage =
        stage_open((StageDesc){.level = level, .rotation = seed % 4, .seed = (uint64_t)seed});
    Vec2 extent = tilemap_extent(sim_nav(stage->sim)->map);
    Vec2 places[2] = {0};
    // A squad that starts on top of its goal would count as arrived before it had set off.
    for (int i = 0; i < 2; i += i == 0 || !vec2_within(places[0], places[1], 6)) {
        float x = rng_between(&stage->rng, 0, extent.x);
        assert_true(nav_snap(sim_nav(stage->sim), vec2(x, rng_between(&stage->rng, 0, extent.y)),
                             &places[i]));
    }
    stage_hold_fire(stage, stage_add(stage, (SquadDesc){.at = places[0]}));
    stage_order(stage, 0, (Order){.kind = ORDER_FORMATION, .choice = (uint32_t)seed % SHAPE_COUNT});
    stage_move(stage, 0, places[1]);
    for (bool arrived = false; !arrived;) {
        stage_step(stage);
        bool all_near = true;
        for (int i = 0; i < stage->soldier_count; i++) {
            arrived |= vec2_within(stage->bodies[i].at, places[1], 0.1f);
            all_near &= vec2_within(stage->bodies[i].at, places[1], 4.5f);
        }
        arrived &= all_near;
        CHECK(stage->ticks < 120 * TICKS_PER_SECOND, "%s never arrives", stage->label);
    }
    stage_run(stage, 2);
    stage_check_still(stage);
    stage_close(stage);
}

TEST(two_seconds_after_arriving_nobody_moves) {
    Level levels[] = {arena_build(), level_of_rooms(4, 7, 1, false, 2),
                      level_of_rooms(6, 2, 2, true, 2)};
    for (int i = 0; i < COUNT_OF(levels); i++) {
        for (int seed = 0; seed < 200; seed++) {
            arrive_and_rest(&levels[i], seed);
        }
        level_free(&levels[i]);
    }
}

static void wait_for_a_place(StageDesc desc, float others_stay, bool closes_up) {
    Stage *stage = stage_open(desc);
    stage_hold_fire(stage, stage_add_marked(stage, 'A', "rifle"));
    stage_hold_fire(stage, stage_add_marked(stage, 'B', "rifle"));
    Vec2 place = stage->bodies[1].at;
    stage_move(stage, 0, place);
    stage_settle(stage, 10);
    stage_run(stage, others_stay);
    Vec2 beside = stage->bodies[0].at;
    assert_false(vec2_within(beside, place, 0.5f));
    stage_move(stage, 1, stage_mark(stage, 'b', 0, 0));
    stage_settle(stage, 10);
    stage_check_near(stage, 0, closes_up ? place : beside, 0.02f);
    stage_check_still(stage);
    stage_close(stage);
}

TEST(one_whose_place_was_taken_closes_up_if_it_is_soon_free) {
    for (int rotation = 0; rotation < 4; rotation++) {
        StageDesc desc = {.rows = ".........../A....B....b/...........", .rotation = rotation};
        wait_for_a_place(desc, 2, true);
        wait_for_a_place(desc, 20, false);
    }
}

RUN_TESTS(CASE(one_whose_place_was_taken_closes_up_if_it_is_soon_free),
          CASE(two_seconds_after_arriving_nobody_moves))
