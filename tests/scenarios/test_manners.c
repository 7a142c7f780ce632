// Soldiers do what a player would expect of them, where the order does not say.
#include "server/nav/flood.h"
#include "tests/support/stage.h"
#include "tests/support/tale.h"

#define ROW "#......................#/"
#define FIELD \
    "########################/" ROW ROW ROW ROW ROW ROW ROW ROW ROW "########################"

static void check_spread_out(const Stage *stage, float least) {
    for (int a = 0; a < stage->soldier_count; a++) {
        for (int b = 0; b < a; b++) {
            CHECK(!vec2_within(stage->bodies[a].at, stage->bodies[b].at, least), "%s %d on %d",
                  stage->label, a, b);
        }
    }
}

static void closet(StageDesc desc) {
    Stage *stage = stage_open(desc);
    stage_add(stage, (SquadDesc){.at = stage_mark(stage, 'A', 0, 0.2f)});
    stage_settle(stage, 10);
    check_spread_out(stage, 0.4f);
    stage_close(stage);
}

TEST(five_in_a_closet_each_find_a_place) {
    stage_each(closet, "####/#A.#/####", 1, 10);
    stage_each(closet, "#####/#A..#/#####", 1, 10);
}

TEST(a_crowd_on_one_spawn_spreads_out) {
    Level level = level_of_rooms(1, 60, 1, false, 1);
    Stage *stage = stage_open((StageDesc){.level = &level});
    for (int i = 0; i < STAGE_SQUADS; i++) {
        stage_add(stage, (SquadDesc){.at = {30, 30}});
    }
    stage_step(stage);
    check_spread_out(stage, 0.5f);
    stage_close(stage);
    level_free(&level);
}

static void repeated_move(StageDesc desc) {
    Stage *stage = stage_open(desc);
    stage_add(stage, (SquadDesc){.at = stage_point(stage, 3, 5)});
    Vec2 goal = stage_point(stage, 15, desc.seed % 2 ? 4 : -3);
    BodyReport arrived[DEFAULT_SQUAD_SOLDIERS];
    for (int tenth = 0; tenth < 120; tenth++) {
        if (tenth == 90) {
            memcpy(arrived, stage->bodies, sizeof arrived);
        }
        stage_move(stage, 0, goal);
        stage_run(stage, 0.1f);
        for (int i = 0; tenth >= 90 && i < DEFAULT_SQUAD_SOLDIERS; i++) {
            stage_check_near(stage, i, arrived[i].at, 0.001f);
        }
    }
    stage_check_near(stage, 0, goal, desc.seed % 2 ? 0.05f : 5);
    stage_close(stage);
}

TEST(the_same_move_again_and_again_is_one_move) {
    stage_each(repeated_move, FIELD, 1, 4);
}

static void barred_door(StageDesc desc) {
    Stage *stage = stage_open(desc);
    stage_add(stage, (SquadDesc){.at = stage_mark(stage, 'A', 0, 0.3f), .holding_fire = ~0u});
    stage_add(stage,
              (SquadDesc){2, 1, .holding_fire = ~0u,
                          .soldiers = {{stage_mark(stage, 'E', 0, 0.02f), .unit = "rifle"}}});
    Vec2 goal = stage_mark(stage, 'a', 0, 0);
    stage_move(stage, 0, goal);
    stage_run(stage, 25);
    for (int i = 0; i < DEFAULT_SQUAD_SOLDIERS; i++) {
        stage_check_near(stage, i, goal, 3);
    }
    assert_int_equal(stage->events[EVENT_UNREACHABLE] + stage->events[EVENT_STUCK], 0);
    stage_close(stage);
}

TEST(an_enemy_in_a_doorway_is_gone_round) {
    stage_each(
        barred_door,
        "......#....../..A...E...a../......#....../......#....../......#....../......#....../"
        "......#....../............./......#......",
        1, 10);
}

TEST(an_idle_soldier_leaves_a_target_to_raise_a_friend) {
    Stage *stage = stage_open((StageDesc){.rows = "........../.........T/.........."});
    stage_add(stage,
              (SquadDesc){.soldier_count = 2,
                          .soldiers = {{{2, 1.5f}, "rifle", 100}, {{5, 1.5f}, .unit = "rifle"}}});
    stage_run(stage, 5);
    assert_int_equal(stage->bodies[0].hp, 40);
    stage_close(stage);
}

TEST(an_attack_move_raises_its_fallen_and_goes_on_with_them) {
    Stage *stage = stage_open((StageDesc){.rows = FIELD});
    stage_add(stage, (SquadDesc){.soldier_count = 3,
                                 .soldiers = {{{5, 5}, "rifle", 95},
                                              {{3, 4}, .unit = "rifle"},
                                              {{3, 6}, .unit = "rifle"}}});
    stage_add(stage, (SquadDesc){2, 1, .soldiers = {{{14, 5}, .unit = "rifle"}}});
    stage_order(stage, 0, (Order){ORDER_ATTACK_MOVE, .vector = {21, 5}});
    stage_run(stage, 16);
    assert_true(stage->events[EVENT_KILLED] == 2 && stage->events[EVENT_RESPAWNED] == 1);
    for (int i = 0; i < 3; i++) {
        stage_check_near(stage, i, vec2(21, 5), 2);
    }
    stage_close(stage);
}

TEST(a_leader_who_is_talking_leaves_targets_alone) {
    Tale *tale = tale_open(
        "m.txt", "..........T\n...........\n...........", "world.json",
        "{'objects': {'m': [{'type': 'npc', 'at': [2.5, 1.5], 'dialogue': 'd'}]}}",
        "dialogue/d.json", "{'nodes': {'n': {'text': 'Hi', 'answers': [{'text': 'Bye'}]}}}", NULL);
    assert_true(sandbox_load(&tale->sandbox, 0, &(Error){0}));
    SquadDesc desc = {.soldier_count = 2,
                      .soldiers = {{{1.5f, 1.5f}, .unit = "rifle"}, {{7, 0.5f}, .unit = "rifle"}}};
    assert_true(world_place(tale->world, 0, 1, 0, &desc));
    tale_do(tale, 0, (Order){ORDER_INTERACT_AT, .vector = {2.5f, 1.5f}}, 5);
    BodyReport leader;
    sim_report_soldier(tale_sim(tale, 0), 0, 0, &leader);
    assert_true(world_talk(tale->world, 0).text && vec2_within(leader.at, vec2(1.5f, 1.5f), 0.01f));
    tale_do(tale, 0, (Order){.kind = ORDER_CHOOSE}, 3);
    sim_report_soldier(tale_sim(tale, 0), 0, 0, &leader);
    assert_true(leader.at.x > 3);
    tale_close(tale);
}

// Everyone else asks for a path across the whole maze, again and again.
TEST(a_short_move_starts_within_ten_ticks_whatever_others_have_ordered) {
    enum {
        OTHERS = 400
    };
    Level maze = level_of_rooms(200, 1, 1, true, 1);
    Sim *sim =
        sim_create(&(SimDesc){&maze, rules_default(), .max_squads = OTHERS + 1}, &(Error){0});
    for (int i = 0; i <= OTHERS; i++) {
        int row = i / 20;
        Vec2 at = {1.5f + 2 * (float)(i % 20 * 10), 1.5f + 2 * (float)(row * 9)};
        assert_true(sim_add_squad(
            sim, i, &(SquadDesc){.soldier_count = 1, .soldiers = {{at, .unit = "rifle"}}}));
    }
    for (uint32_t round = 0; round < 3; round++) {
        BodyReport before;
        BodyReport after;
        for (uint32_t i = 0; i < OTHERS; i++) {
            sim_report_soldier(sim, (int)i, 0, &before);
            Vec2 goal = round == 1 ? vec2(before.at.x + 14, before.at.y + 14)
                                   : vec2(399.5f - 2 * (float)round, 399.5f);
            sim_apply(sim, &(Input){INPUT_ORDER, i, .order = {ORDER_MOVE, goal}});
        }
        sim_report_soldier(sim, OTHERS, 0, &before);
        Vec2 near;
        Flood flood;
        float walk = 0;
        for (flood_begin(&flood, sim_nav(sim), before.at);
             walk < 12 && flood_next(&flood, &near, &walk);) {
        }
        sim_apply(sim, &(Input){INPUT_ORDER, OTHERS, .order = {ORDER_MOVE, near}});
        for (int tick = 0; tick < 10; tick++) {
            sim_step(sim, NULL, 0);
        }
        sim_report_soldier(sim, OTHERS, 0, &after);
        assert_false(vec2_within(before.at, after.at, 0.1f));
        assert_true(sim_path_backlog(sim) > OTHERS / 10);
    }
    sim_destroy(sim);
    level_free(&maze);
}

RUN_TESTS(CASE(five_in_a_closet_each_find_a_place), CASE(a_crowd_on_one_spawn_spreads_out),
          CASE(the_same_move_again_and_again_is_one_move),
          CASE(an_enemy_in_a_doorway_is_gone_round),
          CASE(an_idle_soldier_leaves_a_target_to_raise_a_friend),
          CASE(an_attack_move_raises_its_fallen_and_goes_on_with_them),
          CASE(a_leader_who_is_talking_leaves_targets_alone),
          CASE(a_short_move_starts_within_ten_ticks_whatever_others_have_ordered))
