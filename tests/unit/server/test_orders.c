#include "server/formats/map/arena.h"
#include "tests/support/stage.h"

// An empty field of 40 by 20, with a default squad at (5, 10) and a target wherever x is not zero.
static Stage *open_field(Vec2 target, Tile ground) {
    Level level = {0};
    Error error;
    assert_true(level_set_size(&level, 40, 20, 1, &error));
    memset(level.tiles, (int)ground, 40 * 20);
    if (target.x != 0) {
        level_add_object(&level, "target", "", target, &error);
    }
    Stage *stage = stage_open((StageDesc){.level = &level});
    level_free(&level);
    stage_add(stage, (SquadDesc){.at = {5, 10}});
    return stage;
}

static Stage *empty_field(void) {
    return open_field(vec2(0, 0), TILE_EMPTY);
}

TEST(move_fires_in_passing_and_attack_move_stops_to_kill) {
    for (OrderKind kind = ORDER_MOVE; kind <= ORDER_ATTACK_MOVE; kind++) {
        Stage *stage = open_field(vec2(20.5f, 16.5f), TILE_EMPTY);
        stage_order(stage, 0, (Order){kind, {35, 10}});
        stage_run(stage, 9.5f);
        assert_true(stage->events[EVENT_SHOT] > 10);
        assert_int_equal(vec2_within(stage->bodies[0].at, vec2(35, 10), 0.02f), kind == ORDER_MOVE);
        stage_settle(stage, 10);
        assert_true(kind == ORDER_MOVE || stage->events[EVENT_KILLED] > 0);
        stage_check_near(stage, 0, vec2(35, 10), 0.02f);
        stage_close(stage);
    }
}

TEST(attack_move_gets_past_targets_that_keep_returning) {
    Level arena = arena_build();
    Stage *stage = stage_open((StageDesc){.level = &arena});
    stage_add(stage, (SquadDesc){.at = {24, 26}});
    stage_order(stage, 0, (Order){ORDER_ATTACK_MOVE, {26, 43}});
    stage_run(stage, 30);
    assert_true(stage->events[EVENT_KILLED] >= 2);
    stage_check_near(stage, 0, vec2(26, 43), 0.02f);
    stage_close(stage);
    level_free(&arena);
}

TEST(attack_closes_on_the_enemy_and_then_the_queue_goes_on) {
    Stage *stage = open_field(vec2(35.5f, 4.5f), TILE_EMPTY);
    stage_order(stage, 0, (Order){ORDER_ATTACK, {30, 0}});
    stage_order(stage, 0, (Order){ORDER_MOVE, {10, 10}, .queue = true});
    stage_run(stage, 20);
    assert_int_equal(stage->events[EVENT_KILLED], 1);
    stage_check_near(stage, 0, vec2(10, 10), 0.02f);
    stage_close(stage);
}

TEST(queued_orders_run_in_turn_and_the_queue_has_a_limit) {
    Stage *stage = empty_field();
    const Vec2 stops[] = {{15, 4}, {25, 16}, {8, 16}};
    for (int i = 0; i < 3; i++) {
        stage_order(stage, 0, (Order){ORDER_MOVE, stops[i], .queue = i > 0});
    }
    for (int reached = 0; reached < 3;
         reached += vec2_within(stage->bodies[0].at, stops[reached], 0.02f)) {
        stage_step(stage);
        assert_true(stage->ticks < 20 * TICKS_PER_SECOND);
    }
    for (int i = 0; i < MAX_QUEUED_ORDERS + 3; i++) {
        stage_order(stage, 0, (Order){ORDER_MOVE, stops[i % 2], .queue = i > 0});
    }
    stage_run(stage, 1);
    assert_int_equal(stage->events[EVENT_REJECTED], 2);
    stage_order(stage, 0, (Order){ORDER_STOP});
    stage_step(stage);
    stage_check_still(stage);
    stage_close(stage);
}

TEST(a_selection_goes_its_own_way_and_the_rest_carry_on) {
    Stage *stage = empty_field();
    stage_move(stage, 0, vec2(30, 10));
    stage_run(stage, 1);
    stage_order(stage, 0, (Order){ORDER_MOVE, {10, 3}, .soldier_count = 2, .soldiers = {1, 4}});
    stage_settle(stage, 10);
    stage_check_near(stage, 0, vec2(10, 3), 0.02f);
    for (int i = 1; i < 5; i++) {
        stage_check_near(stage, i, i == 3 ? vec2(10, 3) : vec2(30, 10), 2.5f);
    }
    stage_close(stage);
}

static Vec2 spread_of(const Stage *stage) {
    Vec2 spread = {0};
    for (int i = 0; i < 25; i++) {
        Vec2 apart = vec2_sub(stage->bodies[i / 5].at, stage->bodies[i % 5].at);
        spread = vec2(float_max(spread.x, apart.x), float_max(spread.y, apart.y));
    }
    return spread;
}

TEST(a_squad_marches_and_ends_in_its_shape) {
    const Vec2 spreads[SHAPE_COUNT] = {{1.65f, 2.5f}, {0, 4.4f}, {4, 0}};
    for (uint32_t shape = 0; shape < SHAPE_COUNT; shape++) {
        Stage *stage = empty_field();
        stage_order(stage, 0, (Order){ORDER_FORMATION, .choice = shape});
        stage_move(stage, 0, vec2(35, 10));
        stage_run(stage, 6);
        CHECK(vec2_within(spread_of(stage), spreads[shape], 0.5f), "shape %u: %f by %f", shape,
              spread_of(stage).x, spread_of(stage).y);
        stage_settle(stage, 6);
        assert_true(vec2_within(spread_of(stage), spreads[shape], 0.1f));
        stage_close(stage);
    }
}

TEST(steer_drives_the_leader_for_half_a_second_and_stairs_are_slow) {
    for (int stairs = 0; stairs < 2; stairs++) {
        Stage *stage = open_field(vec2(0, 0), stairs ? TILE_STAIRS : TILE_EMPTY);
        float speed = 3.5f * (stairs ? 0.65f : 1);
        for (int i = 0; i < 10; i++) {
            stage_order(stage, 0, (Order){ORDER_STEER, {9, 0}});
            stage_run(stage, 0.4f);
        }
        stage_settle(stage, 3);
        stage_check_near(stage, 0, vec2(5 + 4.1f * speed, 10), 0.15f);
        for (int i = 1; i < 5; i++) {
            stage_check_near(stage, i, stage->bodies[0].at, 2.5f);
        }
        stage_close(stage);
    }
}

TEST(face_turns_the_leader_until_it_moves) {
    Stage *stage = empty_field();
    stage_order(stage, 0, (Order){ORDER_FACE, {-3, 4}});
    stage_run(stage, 2);
    assert_true(vec2_within(stage->bodies[0].facing, vec2(-0.6f, 0.8f), 1e-6f));
    stage_move(stage, 0, vec2(12, 10));
    stage_run(stage, 4);
    assert_true(stage->bodies[0].facing.x > 0.95f);
    stage_close(stage);
}

TEST(a_way_that_is_blocked_for_good_is_reported_once) {
    Stage *stage = stage_open((StageDesc){.rows = "...###.../AA..T...a/...###..."});
    stage_hold_fire(stage, stage_add_marked(stage, 'A', "rifle"));
    stage_move(stage, 0, stage_mark(stage, 'a', 0, 0));
    stage_run(stage, 8);
    assert_int_equal(stage->events[EVENT_UNREACHABLE], 1);
    stage_check_still(stage);
    stage_order(stage, 0, (Order){ORDER_FIRE, .choice = FIRE_FREE});
    stage_order(stage, 0, (Order){ORDER_ATTACK_MOVE, stage_mark(stage, 'a', 0, 0)});
    stage_run(stage, 14);
    assert_true(stage->bodies[0].at.x > 6 && stage->bodies[1].at.x > 6);
    stage_close(stage);
}

TEST(a_squad_that_cannot_get_by_gives_up_and_says_so_once) {
    Rules rules = rules_default();
    rules.target_hp = 65535;
    Stage *stage =
        stage_open((StageDesc){.rows = "...###.../AA..T...a/...###...", .rules = &rules});
    stage_move(stage, stage_add_marked(stage, 'A', "rifle"), stage_mark(stage, 'a', 0, 0));
    stage_run(stage, 60);
    assert_int_equal(stage->events[EVENT_STUCK], 1);
    assert_int_equal(stage->bodies[0].state == STATE_STUCK || stage->bodies[1].state == STATE_STUCK,
                     false);
    stage_close(stage);
}

TEST(ids_go_stale_and_come_round_again_and_a_full_map_takes_nobody) {
    Stage *stage = empty_field();
    Input inputs[] = {{INPUT_ORDER, 0, .order = {ORDER_STOP, .soldier_count = 1, .soldiers = {1}}},
                      {INPUT_ORDER, STAGE_SQUADS},
                      {INPUT_ORDER, 5}};
    SquadDesc usual = {.at = {5, 5}};
    for (int i = 1, count; i <= MAX_GENERATION + 1; i++) {
        sim_remove_squad(stage->sim, 0);
        sim_remove_squad(stage->sim, 5);
        assert_true(sim_add_squad(stage->sim, 0, &usual));
        assert_false(sim_add_squad(stage->sim, 0, &usual));
        assert_false(sim_add_squad(stage->sim, STAGE_SQUADS, &usual));
        sim_step(stage->sim, inputs, COUNT_OF(inputs));
        sim_events(stage->sim, &count);
        assert_int_equal(count,
                         i <= MAX_GENERATION); // the old id is rejected until it is the new one
    }
    SquadDesc large = {.soldier_count = MAX_SQUAD_SOLDIERS};
    for (int i = 0; i < MAX_SQUAD_SOLDIERS; i++) {
        large.soldiers[i] = (SoldierDesc){{20, 10}, "rifle"};
    }
    int added = 0;
    while (sim_add_squad(stage->sim, added + 1, &large)) {
        added++;
    }
    assert_int_equal(added, (STAGE_BODIES - DEFAULT_SQUAD_SOLDIERS) / MAX_SQUAD_SOLDIERS);
    stage_close(stage);
}

RUN_TESTS(CASE(a_squad_that_cannot_get_by_gives_up_and_says_so_once),
          CASE(move_fires_in_passing_and_attack_move_stops_to_kill),
          CASE(attack_move_gets_past_targets_that_keep_returning),
          CASE(attack_closes_on_the_enemy_and_then_the_queue_goes_on),
          CASE(queued_orders_run_in_turn_and_the_queue_has_a_limit),
          CASE(a_selection_goes_its_own_way_and_the_rest_carry_on),
          CASE(a_squad_marches_and_ends_in_its_shape),
          CASE(steer_drives_the_leader_for_half_a_second_and_stairs_are_slow),
          CASE(face_turns_the_leader_until_it_moves),
          CASE(a_way_that_is_blocked_for_good_is_reported_once),
          CASE(ids_go_stale_and_come_round_again_and_a_full_map_takes_nobody))
