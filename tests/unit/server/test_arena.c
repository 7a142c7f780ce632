#include "common/map/raycast.h"
#include "server/formats/map/arena.h"
#include "tests/support/stage.h"

static Stage *open_arena(void) {
    Level arena = arena_build();
    Stage *stage = stage_open((StageDesc){.level = &arena});
    level_free(&arena);
    return stage;
}

static int walls_in(const Stage *stage, int left, int right, int top, int bottom) {
    int walls = 0;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            walls += stage->level.tiles[y * 48 + x] == TILE_WALL;
        }
    }
    return walls;
}

static int targets_in(const Stage *stage, float left, float right, float top, float bottom) {
    int targets = 0;
    for (int i = 0; i < stage->body_count; i++) {
        Vec2 at = stage->bodies[i].at;
        targets += at.x >= left && at.x < right + 1 && at.y >= top && at.y < bottom + 1;
    }
    return targets;
}

static int targets_to_shoot_from(const Stage *stage, Vec2 from) {
    int targets = 0;
    for (int i = stage->soldier_count; i < stage->body_count; i++) {
        targets += vec2_within(from, stage->bodies[i].at, rules_default().weapon_range) &&
                   raycast_clear(sim_nav(stage->sim)->map, from, stage->bodies[i].at);
    }
    return targets;
}

TEST(its_walls_and_passages_are_where_they_should_be) {
    Stage *stage = open_arena();
    assert_true(stage->level.width == 48 && stage->level.height == 48 &&
                stage->level.tile_size == 1);
    assert_int_equal(walls_in(stage, 0, 47, 0, 47) - walls_in(stage, 2, 45, 2, 45),
                     48 * 48 - 44 * 44);
    assert_int_equal(walls_in(stage, 0, 47, 13, 15), 3 * 44);
    assert_int_equal(walls_in(stage, 10, 11, 13, 15) + walls_in(stage, 30, 31, 13, 15), 0);
    assert_int_equal(walls_in(stage, 12, 14, 20, 44), 3 * 23);
    assert_int_equal(walls_in(stage, 12, 14, 30, 31) + walls_in(stage, 12, 14, 16, 19) +
                         walls_in(stage, 12, 14, 45, 45),
                     0);
    assert_int_equal(walls_in(stage, 38, 40, 18, 40), 3 * 21);
    assert_int_equal(walls_in(stage, 38, 40, 27, 28) + walls_in(stage, 38, 40, 16, 17) +
                         walls_in(stage, 38, 40, 41, 45),
                     0);
    assert_int_equal(sim_nav(stage->sim)->regions.count, 1);
    stage_close(stage);
}

TEST(it_has_pillars_stubs_and_one_block) {
    Stage *stage = open_arena();
    int pillars[2] = {0};
    int stub_tiles = 0;
    int blocks = 0;
    for (int y = 3; y < 44; y++) {
        for (int x = 16; x < 37; x++) {
            int around =
                walls_in(stage, x, x, y, y) ? walls_in(stage, x - 1, x + 1, y - 1, y + 1) : 0;
            pillars[y > 15] += around == 1;
            stub_tiles += y > 16 && (around == 2 || around == 3);
            blocks += y > 15 && walls_in(stage, x, x + 1, y, y + 1) == 4;
        }
    }
    assert_true(pillars[0] >= 2 && pillars[1] >= 2 && stub_tiles >= 6);
    assert_int_equal(blocks, 1);
    stage_close(stage);
}

TEST(its_twelve_targets_are_shared_out_by_room) {
    Stage *stage = open_arena();
    assert_int_equal(stage->body_count, 12);
    assert_int_equal(targets_in(stage, 2, 45, 2, 12), 3);
    assert_int_equal(targets_in(stage, 15, 37, 16, 45), 5);
    assert_int_equal(targets_in(stage, 2, 11, 20, 44), 3);
    assert_int_equal(targets_in(stage, 41, 45, 18, 40), 1);
    stage_check_near(stage, 5, vec2(29.5f, 7.5f), 0);
    stage_check_near(stage, 6, vec2(31.5f, 7.5f), 0);
    stage_check_near(stage, 7, vec2(29.5f, 10.5f), 0);
    stage_close(stage);
}

// Both follow from the weapon's range, so shortening it fails here first.
TEST(the_start_and_passage_b_have_their_targets_in_range) {
    Stage *stage = open_arena();
    assert_int_equal(targets_to_shoot_from(stage, vec2(24, 26)), 5);
    assert_int_equal(targets_to_shoot_from(stage, vec2(31, 14)), 3);
    assert_true(sim_add_squad(stage->sim, 0, &(SquadDesc){.at = sim_next_spawn(stage->sim)}));
    stage_step(stage);
    stage_check_near(stage, 0, vec2(24, 26), 0);
    assert_int_equal(stage->soldier_count, 5);
    for (int i = 0; i < 5; i++) {
        assert_string_equal(stage->bodies[i].unit->name, i < 4 ? "rifle" : "blade");
        assert_int_equal(stage->bodies[i].hp, 100);
    }
    stage_close(stage);
}

RUN_TESTS(CASE(its_walls_and_passages_are_where_they_should_be),
          CASE(it_has_pillars_stubs_and_one_block), CASE(its_twelve_targets_are_shared_out_by_room),
          CASE(the_start_and_passage_b_have_their_targets_in_range))
