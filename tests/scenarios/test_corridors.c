// Crowds that meet head on.
#include "tests/support/stage.h"

enum {
    SEEDS = 30,
    YARD = 14,
    LENGTH = 12,
    HEIGHT = 16
};

typedef struct Meeting {
    float width;
    int squads_a_side;
    int split;
} Meeting;

// Two yards joined by a corridor.
static Level corridor_level(Meeting meeting) {
    Level level = {0};
    Error error;
    int split = meeting.split;
    assert_true(level_set_size(&level, (2 * YARD + LENGTH) * split, HEIGHT * split,
                               1 / (float)split, &error));
    int top = (HEIGHT / 2 - 1) * split;
    for (int y = 0; y < level.height; y++) {
        for (int x = YARD * split; x < (YARD + LENGTH) * split; x++) {
            bool open = y >= top && y < top + round_to_int(meeting.width * (float)split);
            level.tiles[y * level.width + x] = open ? TILE_EMPTY : TILE_WALL;
        }
    }
    return level;
}

static bool all_are_through(const Stage *stage) {
    for (int i = 0; i < stage->soldier_count; i++) {
        float x = stage_unturn(stage, stage->bodies[i].at).x;
        if (stage->bodies[i].squad % 2 ? x > YARD : x < YARD + LENGTH) {
            return false;
        }
    }
    return true;
}

// Seconds from the order until the last soldier is out at the far end.
static float meet(Meeting meeting, int seed) {
    Level level = corridor_level(meeting);
    Stage *stage =
        stage_open((StageDesc){.level = &level, .rotation = seed % 4, .seed = (uint64_t)seed});
    Vec2 goals[8];
    for (int squad = 0; squad < 2 * meeting.squads_a_side; squad++) {
        int rank = squad / 2;
        float back = (rank < 2 ? 2.5f : 5.5f) + rng_between(&stage->rng, -0.5f, 0.5f);
        float y = (rank % 2 ? 9.5f : 5.5f) + rng_between(&stage->rng, -0.5f, 0.5f);
        stage_add(stage,
                  (SquadDesc){
                      .at = stage_point(stage, squad % 2 ? YARD + LENGTH + back : YARD - back, y)});
        goals[squad] =
            stage_point(stage, squad % 2 ? YARD - back - 5 : YARD + LENGTH + back + 5, y);
        stage_move(stage, squad, goals[squad]);
    }
    while (!all_are_through(stage)) {
        stage_step(stage);
        CHECK(stage->ticks < 60 * TICKS_PER_SECOND, "%s jammed", stage->label);
    }
    float seconds = (float)stage->ticks * TICK_SECONDS;
    stage_settle(stage, 10);
    for (int i = 0; i < stage->soldier_count; i++) {
        stage_check_near(stage, i, goals[stage->bodies[i].squad], 4);
    }
    CHECK(stage->closest >= 0.35f, "%s two came within %f", stage->label, stage->closest);
    stage_close(stage);
    level_free(&level);
    return seconds;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float median_seconds(Meeting meeting) {
    float seconds[SEEDS];
    for (int seed = 0; seed < SEEDS; seed++) {
        seconds[seed] = meet(meeting, seed);
    }
    qsort(seconds, SEEDS, sizeof *seconds, compare_floats);
    print_message("%d v %d, %.1f wide: %d of %d clear, median %.1f s, slowest %.1f s\n",
                  5 * meeting.squads_a_side, 5 * meeting.squads_a_side, meeting.width, SEEDS, SEEDS,
                  seconds[SEEDS / 2], seconds[SEEDS - 1]);
    return seconds[SEEDS / 2];
}

TEST(twenty_a_side_keep_right_where_two_fit) {
    assert_true(median_seconds((Meeting){2, 4, 1}) < 12);
    assert_true(median_seconds((Meeting){2, 4, 10}) < 12);
}

TEST(squads_take_turns_where_one_fits) {
    assert_true(median_seconds((Meeting){1, 1, 1}) < 15);
    assert_true(median_seconds((Meeting){0.8f, 1, 10}) < 15);
    assert_true(median_seconds((Meeting){1, 4, 1}) < 35);
}

// With no mouth to queue at, one side has to back out.
static void both_start_inside(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 a = stage_mark(stage, 'a', 0, 0.2f);
    Vec2 b = stage_mark(stage, 'b', 0, 0.2f);
    stage_move(stage, stage_add_marked(stage, 'A', "rifle"), a);
    stage_move(stage, stage_add_marked(stage, 'B', "rifle"), b);
    stage_settle(stage, 25);
    for (int i = 0; i < stage->soldier_count; i++) {
        stage_check_near(stage, i, stage->bodies[i].squad ? b : a, 3);
    }
    stage_close(stage);
}

TEST(squads_already_inside_a_passage_sort_themselves_out) {
    const char *rows = "......##########....../......##########....../.b....AAA....BBB....a./"
                       "......##########....../......##########......";
    stage_each(both_start_inside, rows, 1, 10);
    stage_each(both_start_inside, rows, 10, 3);
}

// The leader is at the back, and the order ends in the corridor, round two bends.
static void long_file(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 goal = stage_mark(stage, 'a', 0, 0.1f);
    stage_move(stage, stage_add_marked(stage, 'A', "rifle"), goal);
    stage_settle(stage, 9);
    stage_check_near(stage, stage->soldier_count - 1, goal, 0.05f);
    stage_close(stage);
}

TEST(a_long_file_keeps_its_order) {
    stage_each(long_file, "AAAAAAAAAAAAAAAA../#################./a.................", 1, 5);
}

static void past_a_holder(StageDesc desc) {
    Stage *stage = stage_open(desc);
    stage_order(stage, stage_add_marked(stage, 'H', "rifle"), (Order){ORDER_HOLD});
    Vec2 post = stage->bodies[0].at;
    Vec2 goal = stage_mark(stage, 'a', 0, 0.1f);
    stage_move(stage, stage_add_marked(stage, 'A', "rifle"), goal);
    stage_settle(stage, 12);
    stage_check_near(stage, 0, post, 0.05f);
    stage_check_near(stage, 3, goal, 1.1f);
    stage_close(stage);
}

TEST(a_holder_in_a_passage_lets_friends_by_and_keeps_its_post) {
    stage_each(past_a_holder, "AAA....H.......a....", 1, 10);
}

RUN_TESTS(CASE(a_long_file_keeps_its_order),
          CASE(a_holder_in_a_passage_lets_friends_by_and_keeps_its_post),
          CASE(twenty_a_side_keep_right_where_two_fit), CASE(squads_take_turns_where_one_fits),
          CASE(squads_already_inside_a_passage_sort_themselves_out))
