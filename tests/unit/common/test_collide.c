#include "common/map/collide.h"
#include "tests/support/referee.h"

typedef struct Terrain {
    Level level;
    Tilemap map;
    float radius;
} Terrain;

// Eight units a side, with blocks of wall and low tiles from one tile to a unit across.
static Terrain random_ground(Rng *rng, int index) {
    Terrain ground = {.radius = index % 2 ? 0.25f : 0.4f};
    int split = (const int[]){1, 3, 10}[index % 3];
    Error error;
    assert_true(level_set_size(&ground.level, 8 * split, 8 * split, 1 / (float)split, &error));
    for (int block = 0; block < 14; block++) {
        int side = 1 + rng_below(rng, split);
        int left = rng_below(rng, 7 * split);
        int top = rng_below(rng, 7 * split);
        for (int i = 0; i < side * side; i++) {
            ground.level.tiles[(top + i / side) * 8 * split + left + i % side] =
                block % 4 ? TILE_WALL : TILE_LOW;
        }
    }
    ground.map = tilemap_make(8 * split, 8 * split, ground.level.tile_size, ground.level.tiles);
    return ground;
}

static Vec2 random_point(Rng *rng) {
    float x = rng_between(rng, 0, 8);
    return vec2(x, rng_between(rng, 0, 8));
}

static double gap_at(const Terrain *ground, Vec2 at) {
    return referee_clearance(&ground->level, at, 1) - ground->radius;
}

TEST(no_body_ends_a_step_in_a_wall_or_beyond_one) {
    Rng rng = {1};
    for (int i = 0; i < 120; i++) {
        Terrain ground = random_ground(&rng, i);
        Vec2 at;
        do {
            at = random_point(&rng);
        } while (gap_at(&ground, at) < 0);
        Vec2 motion = {0};
        for (int step = 0; step < 500; step++) {
            motion = step % 10 ? motion
                               : vec2_scale(vec2_direction(at, random_point(&rng)),
                                            rng_between(&rng, 0, 0.45f));
            Vec2 next = collide_slide(&ground.map, at, motion, ground.radius);
            CHECK(gap_at(&ground, next) > -0.0011, "map %d, step %d is in a wall", i, step);
            CHECK(referee_clearance(&ground.level, vec2_lerp(at, next, 0.5f), 1) > 0.1,
                  "map %d, step %d went through", i, step);
            at = next;
        }
        tilemap_free(&ground.map);
        level_free(&ground.level);
    }
}

TEST(a_sweep_agrees_with_trying_every_point_along_it) {
    Rng rng = {2};
    int clear = 0;
    for (int i = 0; i < 30; i++) {
        Terrain ground = random_ground(&rng, i);
        for (int sweep = 0; sweep < 60; sweep++) {
            Vec2 from = random_point(&rng);
            Vec2 to = vec2_lerp(from, random_point(&rng), (float)(sweep % 3) * 0.25f);
            double gap = 1;
            for (int j = 0; j <= 100; j++) {
                gap = fmin(gap, gap_at(&ground, vec2_lerp(from, to, (float)j / 100)));
            }
            bool said_clear = collide_sweep_clear(&ground.map, from, to, ground.radius);
            CHECK(said_clear ? gap > -0.0011 : gap < 0.005, "map %d, sweep %d: the gap is %f", i,
                  sweep, gap);
            assert_true(sweep % 3 ||
                        said_clear != collide_touches(&ground.map, from, ground.radius));
            clear += said_clear;
        }
        tilemap_free(&ground.map);
        level_free(&ground.level);
    }
    assert_true(clear > 300);
}

TEST(a_body_slides_along_a_wall_of_small_tiles_without_catching) {
    uint8_t tiles[40 * 40] = {0};
    Tilemap map = tilemap_make(40, 40, 0.1f, tiles);
    Vec2 at = vec2(0.5f, 0.25f);
    for (int i = 0; i < 30; i++) {
        at = collide_slide(&map, at, vec2(0.07f, -0.07f), 0.25f);
    }
    assert_true(vec2_within(at, vec2(2.6f, 0.25f), 0.001f));
    tilemap_free(&map);
}

TEST(a_centre_in_a_wall_leaves_by_the_nearest_face_that_opens_onto_floor) {
    Tilemap map = tilemap_make(
        3, 2, 1,
        (const uint8_t[]){TILE_EMPTY, TILE_WALL, TILE_WALL, TILE_EMPTY, TILE_EMPTY, TILE_WALL});
    assert_true(
        vec2_within(collide_push_out(&map, vec2(1.9f, 0.4f), 0.25f), vec2(1.75f, 1.25f), 0.001f));
    assert_true(
        vec2_within(collide_push_out(&map, vec2(1.3f, 0.4f), 0.25f), vec2(0.75f, 0.4f), 0.001f));
    assert_true(
        vec2_within(collide_push_out(&map, vec2(0.1f, 0.1f), 0.25f), vec2(0.25f, 0.25f), 0.001f));
    tilemap_free(&map);
}

// The map is large enough for the counts to wrap.
TEST(a_box_is_open_exactly_if_all_its_tiles_are_floor) {
    enum {
        SIDE = 400
    };
    Rng rng = {1};
    uint8_t *tiles = ALLOC(uint8_t, SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        tiles[i] = i < SIDE * SIDE / 2 || rng_below(&rng, 30) == 0 ? TILE_LOW : TILE_STAIRS;
    }
    Tilemap map = tilemap_make(SIDE, SIDE, 0.5f, tiles);
    int open = 0;
    for (int i = 0; i < 20000; i++) {
        int left = rng_below(&rng, SIDE + 4) - 2;
        int top = rng_below(&rng, SIDE + 4) - 2;
        bool is_floor = true;
        for (int tile = 0; tile < 5 * 4; tile++) {
            is_floor &= tile_is_floor(tilemap_get(&map, left + tile % 5, top + tile / 5));
        }
        assert_int_equal(tilemap_is_open(&map, tilemap_centre(&map, left + 3, top + 1),
                                         tilemap_centre(&map, left + 1, top + 2), 0.5f),
                         is_floor);
        open += is_floor;
    }
    assert_in_range(open, 4000, 6000);
    tilemap_free(&map);
    free(tiles);
}

RUN_TESTS(CASE(a_box_is_open_exactly_if_all_its_tiles_are_floor),
          CASE(no_body_ends_a_step_in_a_wall_or_beyond_one),
          CASE(a_sweep_agrees_with_trying_every_point_along_it),
          CASE(a_body_slides_along_a_wall_of_small_tiles_without_catching),
          CASE(a_centre_in_a_wall_leaves_by_the_nearest_face_that_opens_onto_floor))
