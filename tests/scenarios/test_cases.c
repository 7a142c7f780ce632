// Twelve kinds of fault that other engines are known for. Capitals are soldiers, lower case their
// goals and T a target. Each runs at several sizes, in four rotations, with many seeds.
#include "tests/support/referee.h"

enum {
    SEEDS = 12
};

// Each layout in tiles of 1, 1/2 and 1/10 of a unit.
static void each_size(Scene *scene, const char *small, const char *large) {
    stage_each(scene, small, 1, SEEDS);
    stage_each(scene, large, 1, SEEDS);
    stage_each(scene, small, 2, SEEDS / 3);
    stage_each(scene, large, 10, SEEDS / 3);
}

static Vec2 send_marked(Stage *stage, char letter) {
    int squad = stage_add_marked(stage, letter, "rifle");
    Vec2 goal = stage_mark(stage, (char)(letter - 'A' + 'a'), 0, 0.1f);
    stage_move(stage, squad, goal);
    return goal;
}

static void swap_ends(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 a = send_marked(stage, 'A');
    Vec2 b = send_marked(stage, 'B');
    stage_settle(stage, 8);
    stage_check_near(stage, 0, a, 0.05f);
    stage_check_near(stage, 1, b, 0.05f);
    stage_close(stage);
}

TEST(two_who_meet_between_walls_both_arrive) {
    each_size(swap_ends, "Ab..aB/......", "Ab..........aB/..............");
}

static void queue_at_door(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 goal = send_marked(stage, 'A');
    for (int tick = 0; tick < 8 * TICKS_PER_SECOND; tick++) {
        stage_step(stage);
        for (int i = 0; i < stage->soldier_count; i++) {
            CHECK(stage_unturn(stage, stage->bodies[i].at).y < 6.5f, "%s %d detours", stage->label,
                  i);
        }
    }
    float wall = (float)(strchr(desc.rows, '#') - desc.rows);
    for (int i = 0; i < stage->soldier_count; i++) {
        stage_check_near(stage, i, goal, 4.5f);
        CHECK(stage_unturn(stage, stage->bodies[i].at).x > wall + 1, "%s %d is not through",
              stage->label, i);
    }
    stage_close(stage);
}

TEST(all_queue_at_the_near_door) {
    each_size(queue_at_door,
              "AA#..../AA....a/AA#..../..#..../..#..../..#..../..#..../..#..../.......",
              "AAAA#......./AAAA......a./AAAA#......./....#......./....#......./....#......./"
              "....#......./....#......./............");
}

static void sealed_goal(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 goal = send_marked(stage, 'A');
    stage_settle(stage, 5);
    int64_t work = sim_search_work(stage->sim);
    stage_run(stage, 5);
    assert_int_equal(stage->events[EVENT_UNREACHABLE], 1);
    assert_int_equal(sim_search_work(stage->sim), work);
    stage_check_near(stage, 0, goal, 2.15f);
    stage_close(stage);
}

TEST(a_sealed_goal_is_reported_once_and_searched_no_more) {
    each_size(sealed_goal, "..###/A.#a#/..###", "A......###/A......#a#/A......###");
}

static void firing_in_doorway(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 goal = send_marked(stage, 'A');
    stage_hold_fire(stage, 0);
    int b = stage_add_marked(stage, 'B', "rifle");
    Vec2 doorway = stage->bodies[1].at;
    bool holds = desc.seed % 2;
    stage_order(stage, b, (Order){.kind = holds ? ORDER_HOLD : ORDER_STOP});
    stage_run(stage, 6);
    stage_check_near(stage, 0, goal, 0.05f);
    int shots = stage->shots_by[1];
    stage_run(stage, 1);
    CHECK(stage->shots_by[1] >= shots + 4, "%s B did not resume", stage->label);
    stage_check_near(stage, 1, doorway, holds ? 0.05f : 4);
    stage_close(stage);
}

TEST(a_soldier_firing_in_a_doorway_yields_and_resumes) {
    each_size(firing_in_doorway, "..#../A.B.T/..#.a",
              "...###..../A...B....T/...###..../...###..a.");
}

static void pass_on_open_side(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 goal = send_marked(stage, 'A');
    stage_add_marked(stage, 'B', "rifle");
    Vec2 post = stage->bodies[1].at;
    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
        stage_step(stage);
        Vec2 a = stage_unturn(stage, stage->bodies[0].at);
        Vec2 b = stage_unturn(stage, post);
        stage_check_near(stage, 1, post, 0.001f);
        CHECK(fabsf(a.x - b.x) > 0.2f || a.y > b.y, "%s A passes by the wall", stage->label);
    }
    stage_check_near(stage, 0, goal, 0.05f);
    stage_close(stage);
}

TEST(a_standing_friend_is_passed_on_the_open_side) {
    each_size(pass_on_open_side, "#####/A.B.a/.....", "#########/A...B...a/........./.........");
}

// The referee checks the clearance on every tick.
static void round_the_corner(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 goal = send_marked(stage, 'A');
    stage_settle(stage, 7);
    stage_check_near(stage, 0, goal, 0.05f);
    stage_close(stage);
}

TEST(a_corner_is_never_clipped) {
    each_size(round_the_corner, "A.../###./a...",
              "A......./......../######../######../......../a.......");
}

static void long_steps(StageDesc desc) {
    Rules rules = rules_default();
    rules.soldier_speed = 3.5f + 2.3f * (float)desc.seed;
    desc.rules = &rules;
    Stage *stage = stage_open(desc);
    Vec2 goal = send_marked(stage, 'A');
    stage_settle(stage, 4);
    stage_check_near(stage, 0, goal, 0.02f);
    stage_check_still(stage);
    stage_close(stage);
}

TEST(a_long_step_does_not_overshoot) {
    each_size(long_steps, "A...a", ".........../A.........a/...........");
}

static void packed_and_pushing(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 goal = stage_mark(stage, 'a', 0, 0.1f);
    for (int i = 0; i < 7; i++) {
        stage_add(stage, (SquadDesc){.soldier_count = 1,
                                     .soldiers = {{stage_mark(stage, 'A', i, 0.2f), "rifle"}}});
    }
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        for (int i = 0; i < 7 && tick % 10 == 0; i++) {
            Vec2 toward = vec2_direction(stage->bodies[i].at, goal);
            bool steers = (i + (int)desc.seed) % 3;
            stage_order(stage, i,
                        (Order){.kind = steers ? ORDER_STEER : ORDER_MOVE,
                                .vector = steers ? toward : goal});
        }
        stage_step(stage);
    }
    for (int i = 0; i < 7; i++) {
        CHECK(stage_unturn(stage, stage->bodies[i].at).x < stage_unturn(stage, goal).x - 1.3f,
              "%s %d got through", stage->label, i);
    }
    CHECK(stage->closest >= 0.35f, "%s two came within %f", stage->label, stage->closest);
    stage_close(stage);
}

TEST(nobody_is_squeezed_through_a_wall) {
    each_size(packed_and_pushing, "AA#../AAA#a/AA#..", "...#../.AA#../.AAA#a/.AA#../...#..");
}

static void pile_on(StageDesc desc) {
    Stage *stage = stage_open(desc);
    stage_order(stage, stage_add_marked(stage, 'H', "rifle"), (Order){.kind = ORDER_HOLD});
    Vec2 post = stage->bodies[0].at;
    if (desc.seed % 2) {
        stage_move(stage, stage_add_marked(stage, 'A', "rifle"), post);
    }
    for (int i = 0; i < 8 && desc.seed % 2 == 0; i++) {
        SquadDesc one = {.soldier_count = 1,
                         .soldiers = {{stage_mark(stage, 'A', i, 0.2f), "rifle"}}};
        stage_move(stage, stage_add(stage, one), post);
    }
    for (int tick = 0; tick < 7 * TICKS_PER_SECOND; tick++) {
        stage_step(stage);
        stage_check_near(stage, 0, post, 0.001f);
    }
    for (int i = 1; i <= 8; i++) {
        stage_check_near(stage, i, post, 4.6f);
    }
    stage_check_still(stage);
    stage_close(stage);
}

TEST(eight_ordered_onto_one_all_settle) {
    each_size(pile_on, "A..A..A/......./......./A..H..A/......./......./A..A..A",
              "AA.........../AA.........../AA.......H.../AA.........../.............");
}

static void own_lanes(StageDesc desc) {
    Stage *stage = stage_open(desc);
    stage_add_marked(stage, 'A', "rifle");
    stage_add_marked(stage, 'B', "rifle");
    stage_run(stage, 2.5f);
    int a = stage->shots_by[0];
    int b = stage->shots_by[1];
    stage_run(stage, 1);
    CHECK(stage->shots_by[0] >= a + 4 && stage->shots_by[1] >= b + 4, "%s not both fire",
          stage->label);
    stage_close(stage);
}

TEST(two_behind_a_pillar_each_find_a_lane) {
    each_size(own_lanes, "...../BA#.T/.....", "......../......../.BA#...T/......../........");
}

static void crossing_the_lane(StageDesc desc) {
    Stage *stage = stage_open(desc);
    stage_order(stage, stage_add_marked(stage, 'A', "rifle"), (Order){.kind = ORDER_HOLD});
    stage_hold_fire(stage, stage_add_marked(stage, 'B', "rifle"));
    stage_run(stage, 0.5f + (float)desc.seed * TICK_SECONDS); // every phase of the reload
    Vec2 goal = stage_mark(stage, 'b', 0, 0.1f);
    stage_move(stage, 1, goal);
    stage_run(stage, 3);
    stage_check_near(stage, 1, goal, 0.05f);
    CHECK(stage->bullets_into_friends == 0, "%s B walked into a bullet", stage->label);
    assert_true(stage->shots_by[0] >= 12);
    stage_close(stage);
}

TEST(fire_is_held_for_a_friend_who_crosses) {
    each_size(crossing_the_lane, "..B../A...T/..b..", "....B../......./A.....T/......./....b..");
}

static void across_a_corner(StageDesc desc) {
    Stage *stage = stage_open(desc);
    SoldierDesc soldier =
        desc.seed % 2 ? (SoldierDesc){.unit = "blade"} : (SoldierDesc){.unit = "rifle"};
    Vec2 corner = stage_point(stage, 1, 1);
    soldier.at = vec2_lerp(stage_mark(stage, 'A', 0, 0), corner, desc.seed % 4 < 2 ? 0 : 0.5f);
    stage_add(stage, (SquadDesc){.soldier_count = 1, .soldiers = {soldier}});
    if (!strchr(desc.rows, 'T')) {
        soldier.at = vec2_lerp(soldier.at, corner, 2);
        stage_add(stage, (SquadDesc){.team = 1, .soldier_count = 1, .soldiers = {soldier}});
    }
    stage_order(stage, 0, (Order){.kind = ORDER_ATTACK, .vector = stage_point(stage, 1.5f, 1.5f)});
    stage_run(stage, 3);
    assert_int_equal(stage->events[EVENT_SHOT] + stage->events[EVENT_HIT], 0);
    stage_close(stage);
}

TEST(nothing_passes_between_walls_that_touch) {
    each_size(across_a_corner, "A#/#T", "A#/#B");
}

RUN_TESTS(CASE(two_who_meet_between_walls_both_arrive), CASE(all_queue_at_the_near_door),
          CASE(a_sealed_goal_is_reported_once_and_searched_no_more),
          CASE(a_soldier_firing_in_a_doorway_yields_and_resumes),
          CASE(a_standing_friend_is_passed_on_the_open_side), CASE(a_corner_is_never_clipped),
          CASE(a_long_step_does_not_overshoot), CASE(nobody_is_squeezed_through_a_wall),
          CASE(eight_ordered_onto_one_all_settle), CASE(two_behind_a_pillar_each_find_a_lane),
          CASE(fire_is_held_for_a_friend_who_crosses),
          CASE(nothing_passes_between_walls_that_touch))
