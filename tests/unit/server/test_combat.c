#include "tests/support/stage.h"

static void run_until(Stage *stage, EventType type, int count) {
    while (stage->events[type] < count) {
        stage_step(stage);
        assert_true(stage->ticks < 60 * TICKS_PER_SECOND);
    }
}

static Stage *duel(const char *rows, const char *weapon) {
    Stage *stage = stage_open((StageDesc){.rows = rows});
    stage_add_marked(stage, 'A', weapon);
    return stage;
}

TEST(a_target_takes_42_bullets_and_returns_after_three_seconds) {
    Stage *stage = duel("......../A......T/........", "rifle");
    run_until(stage, EVENT_SHOT, 1);
    assert_int_equal(stage_target(stage, 0)->hp, 500); // the bullet is on its way
    run_until(stage, EVENT_HIT, 1);
    assert_int_equal(stage_target(stage, 0)->hp, 488);
    int first_hit = stage->ticks;
    run_until(stage, EVENT_KILLED, 1);
    assert_int_equal(stage->events[EVENT_HIT], 42);
    assert_int_equal(stage->ticks - first_hit, 41 * TICKS_PER_SECOND / 5);
    for (int round = 1; round <= 3; round++) {
        run_until(stage, EVENT_KILLED, round);
        stage_run(stage, 3 - TICK_SECONDS);
        assert_true(stage_target(stage, 0)->hp == 0 && stage->events[EVENT_SHOT] == 42 * round);
        stage_step(stage);
        assert_true(stage_target(stage, 0)->hp == 500 && stage->events[EVENT_RESPAWNED] == round);
    }
    stage_close(stage);
}

TEST(rifles_together_waste_nothing_on_a_doomed_target) {
    Stage *stage = duel("A......./A......./A......T/A.......", "rifle");
    run_until(stage, EVENT_KILLED, 1);
    stage_run(stage, 1);
    assert_int_equal(stage->events[EVENT_SHOT], 42);
    stage_close(stage);
}

TEST(a_target_takes_four_blows) {
    Stage *stage = duel("......./......./A..T.../......./.......", "blade");
    run_until(stage, EVENT_KILLED, 1);
    assert_int_equal(stage->blows, 4);
    run_until(stage, EVENT_RESPAWNED, 1);
    stage_check_near(stage, 1, vec2(3.5f, 2.5f), 0.2f);
    stage_close(stage);
}

// With a wall behind it, the referee sees that it is not knocked in.
TEST(a_blow_knocks_a_target_back_and_it_drifts_home) {
    for (int walled = 0; walled < 2; walled++) {
        Stage *stage = duel(walled ? "....#/..AT#/....#" : "....../..AT../......", "blade");
        run_until(stage, EVENT_HIT, 1);
        stage_hold_fire(stage, 0);
        stage_run(stage, 0.3f);
        float knocked = stage_target(stage, 0)->at.x - 3.5f;
        CHECK(walled ? knocked > 0.09f && knocked < 0.11f : knocked > 0.3f, "knocked by %f",
              knocked);
        stage_run(stage, 2);
        stage_check_near(stage, 1, vec2(3.5f, 1.5f), 0);
        stage_close(stage);
    }
}

TEST(a_dead_target_has_no_body_and_a_living_one_pushes_soldiers_out) {
    Stage *stage = duel("#######/A..T.../#######", "blade");
    run_until(stage, EVENT_KILLED, 1);
    stage_hold_fire(stage, 0);
    stage_move(stage, 0, vec2(3.5f, 1.5f));
    stage_run(stage, 2);
    stage_check_near(stage, 0, vec2(3.5f, 1.5f), 0.02f);
    run_until(stage, EVENT_RESPAWNED, 1);
    assert_true(vec2_distance(stage->bodies[0].at, stage->bodies[1].at) > 0.64f);
    stage_close(stage);
}

static HoldReason reason_of_holder(const char *rows, int *shots) {
    Stage *stage = duel(rows, "rifle");
    stage_order(stage, 0, (Order){ORDER_HOLD});
    if (strchr(rows, 'B')) {
        stage_hold_fire(stage, stage_add_marked(stage, 'B', "rifle"));
    }
    stage_run(stage, 1);
    HoldReason reason = stage->bodies[0].holding;
    *shots = stage->events[EVENT_SHOT];
    stage_close(stage);
    return reason;
}

TEST(a_soldier_says_why_it_holds_fire) {
    int shots;
    assert_true(reason_of_holder("A.......T", &shots) == HOLD_RANGE && shots == 0);
    assert_true(reason_of_holder("A.#.T", &shots) == HOLD_WALL && shots == 0);
    assert_true(reason_of_holder("A.B.T", &shots) == HOLD_FRIEND && shots == 0);
    assert_true(reason_of_holder("A=C.T", &shots) == HOLD_NONE && shots == 5);
}

TEST(a_rifle_just_out_of_range_steps_up_for_an_enemy_that_its_blade_is_near) {
    Stage *stage = stage_open((StageDesc){.rows = "........../.........T/.........."});
    stage_add(stage, (SquadDesc){0, 2, .soldiers = {{{3, 1.5f}, "blade"}, {{2, 1.5f}, "rifle"}}});
    stage_run(stage, 2);
    assert_true(stage->events[EVENT_SHOT] > 0);
    stage_close(stage);
}

TEST(teams_fight_and_the_next_soldier_leads) {
    Stage *stage = duel("A......./A......./A.......", "rifle");
    stage_hold_fire(stage, 0);
    stage_add(stage, (SquadDesc){1, 1, .soldiers = {{{6.5f, 0.5f}, "rifle"}}});
    stage_order(stage, 1, (Order){ORDER_ATTACK, stage->bodies[0].at});
    run_until(stage, EVENT_KILLED, 1);
    assert_true(stage->events[EVENT_HIT] == 9 && stage->bodies[0].hp == 0 &&
                stage->bodies[0].state == STATE_REVIVING); // a friend stands next to it
    stage_hold_fire(stage, 1);
    Vec2 fallen = stage->bodies[0].at;
    stage_move(stage, 0, vec2(4, 1.5f));
    stage_settle(stage, 4);
    stage_check_near(stage, 0, fallen, 0);
    stage_check_near(stage, 1, vec2(4, 1.5f), 0.02f);
    stage_close(stage);
}

RUN_TESTS(CASE(a_rifle_just_out_of_range_steps_up_for_an_enemy_that_its_blade_is_near),
          CASE(a_target_takes_42_bullets_and_returns_after_three_seconds),
          CASE(rifles_together_waste_nothing_on_a_doomed_target), CASE(a_target_takes_four_blows),
          CASE(a_blow_knocks_a_target_back_and_it_drifts_home),
          CASE(a_dead_target_has_no_body_and_a_living_one_pushes_soldiers_out),
          CASE(a_soldier_says_why_it_holds_fire), CASE(teams_fight_and_the_next_soldier_leads))
