// A Nav that has been patched is the Nav that baking would give.
#include "common/base/alloc.h"
#include "common/base/rng.h"
#include "common/map/raycast.h"
#include "server/nav/navigation.h"
#include "tests/support/check.h"

#include <string.h>

enum {
    WIDTH = 70,
    HEIGHT = 23,
    OBSTACLES = 6
};

static const Box LOCKS[] = {{{5, 5}, {6, 6}}, {{12, 3}, {13, 5}}};

typedef struct Baked {
    Tilemap map;
    Nav nav;
    Jumps jumps;
} Baked;

typedef struct Sort {
    float tile_size, radius;
    bool has_obstacles, has_heights, has_locks;
} Sort;

static void bake(Baked *baked, Sort sort, const uint8_t *tiles, const float *heights,
                 const Obstacle *obstacles) {
    baked->map = tilemap_make(WIDTH, HEIGHT, sort.tile_size, tiles);
    tilemap_find_ledges(&baked->map, sort.has_heights ? heights : NULL);
    baked->nav = nav_bake(&baked->map, sort.radius, obstacles, sort.has_obstacles ? OBSTACLES : 0);
    locks_add(&baked->nav, LOCKS, sort.has_locks ? COUNT_OF(LOCKS) : 0);
    baked->jumps = jumps_make(&baked->nav);
}

static void unbake(Baked *baked) {
    jumps_free(&baked->jumps);
    nav_free(&baked->nav);
    tilemap_free(&baked->map);
}

static void patch(Baked *baked, Box box) {
    TileBox nodes = nav_patch(&baked->nav, box);
    locks_patch(&baked->nav, nodes);
    jumps_patch(&baked->jumps, &baked->nav, nodes);
}

static void check_bits(const BitGrid *a, const BitGrid *b) {
    assert_int_equal(a->width, b->width);
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x += 64) {
            CHECK(*bitgrid_word(a, x, y) == *bitgrid_word(b, x, y), "at %d, %d", x, y);
        }
    }
}

// The same parts, under any numbers.
static void check_regions(const Regions *patched, const Regions *fresh) {
    int *names = ALLOC(int, fresh->count);
    assert_int_equal(patched->count - patched->spare_count, fresh->count);
    for (int y = 0; y < fresh->height; y++) {
        assert_int_equal(patched->rows[y].count, fresh->rows[y].count);
        for (int i = 0; i < fresh->rows[y].count; i++) {
            Run a = patched->rows[y].runs[i];
            Run b = fresh->rows[y].runs[i];
            names[b.region] = names[b.region] ? names[b.region] : a.region + 1;
            assert_true(a.first == b.first && a.last == b.last && names[b.region] == a.region + 1);
            assert_int_equal(patched->sizes[a.region], fresh->sizes[b.region]);
        }
    }
    free(names);
}

static bool opens_the_first(const Keys *keys, int lock) {
    return lock == keys->owner;
}

// Negative if there is no path, and more so if locks say so beforehand.
static double path_length(const Baked *baked, Node from, Node to) {
    Keys keys = {.opens = opens_the_first};
    int *scratch = ALLOC(int, locks_area_count(&baked->nav));
    Search search = search_make(&baked->nav, &baked->jumps, INFINITY);
    search_begin(&search, from, to, (SearchLimits){INFINITY, .keys = keys});
    double length =
        search_continue(&search, &(int){INT32_MAX}) == SEARCH_FOUND ? search_length(&search) : -1;
    length -= !locks_may_join(&baked->nav, &keys, from, to, scratch);
    search_free(&search);
    free(scratch);
    return length;
}

static void check_same(const Baked *patched, const Baked *fresh, Rng *rng) {
    const Nav *a = &patched->nav;
    const Nav *b = &fresh->nav;
    check_bits(&a->free, &b->free);
    check_bits(&a->narrow, &b->narrow);
    check_bits(&a->single, &b->single);
    check_regions(&a->regions, &b->regions);
    check_regions(&a->passages, &b->passages);
    check_regions(&a->locks.rooms, &b->locks.rooms);
    check_regions(&a->locks.sills, &b->locks.sills);
    for (int i = 0; i < 4; i++) {
        check_bits(&patched->jumps.runs[i / 2][i % 2], &fresh->jumps.runs[i / 2][i % 2]);
    }
    assert_true(memcmp(patched->jumps.ways, fresh->jumps.ways,
                       (size_t)(a->free.width * a->free.height)) == 0);
    assert_true(patched->jumps.point_count >= fresh->jumps.point_count);
    for (int i = 0; i < 20; i++) {
        Node from = {rng_below(rng, a->free.width), rng_below(rng, a->free.height)};
        Node to = {rng_below(rng, a->free.width), rng_below(rng, a->free.height)};
        Vec2 start = nav_node_position(a, from);
        Vec2 end = vec2_lerp(start, nav_node_position(a, to), 0.1f);
        assert_int_equal(nav_can_walk(a, start, end), nav_can_walk(b, start, end));
        assert_int_equal(raycast_clear(a->map, start, end), raycast_clear(b->map, start, end));
        if (nav_is_free(a, from) && nav_is_free(a, to)) {
            assert_true(path_length(patched, from, to) == path_length(fresh, from, to));
        }
    }
}

static Box box_round(Circle body) {
    Vec2 half = vec2(body.radius, body.radius);
    return (Box){vec2_sub(body.at, half), vec2_add(body.at, half)};
}

static Obstacle any_obstacle(Rng *rng, Sort sort, int owner) {
    Vec2 at = vec2(rng_between(rng, 0, WIDTH), rng_between(rng, 0, HEIGHT));
    return (Obstacle){{vec2_scale(at, sort.tile_size), rng_between(rng, 0.5f, 1)}, .owner = owner};
}

static void change_and_compare(Sort sort, Rng rng) {
    uint8_t tiles[WIDTH * HEIGHT] = {0};
    float heights[WIDTH * HEIGHT];
    Obstacle obstacles[OBSTACLES];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int terrace = i % WIDTH / 9 + i / WIDTH / 7;
        heights[i] = (float)terrace * (i % 5 ? 0.5f : 0.3f);
        obstacles[i % OBSTACLES] = any_obstacle(&rng, sort, 1 + i % OBSTACLES);
    }
    Baked patched;
    bake(&patched, sort, tiles, heights, obstacles);
    for (int change = 1; change <= 10000; change++) {
        int x = rng_below(&rng, WIDTH);
        int y = rng_below(&rng, HEIGHT);
        float walls = (float)(change / 1000 % 5 + 1) * 0.12f *
                      float_min(1, sort.tile_size / (2 * sort.radius));
        tiles[y * WIDTH + x] =
            rng_chance(&rng, walls) ? (change % 4 ? TILE_WALL : TILE_LOW) : TILE_EMPTY;
        tilemap_set(&patched.map, x, y, tiles[y * WIDTH + x]);
        patch(&patched, box_of_tiles((TileBox){x, y, x, y}, sort.tile_size));
        if (sort.has_obstacles && change % 10 == 0) {
            int moved = rng_below(&rng, OBSTACLES);
            Circle before = obstacles[moved].body;
            nav_put_obstacle(&patched.nav, obstacles[moved] = any_obstacle(&rng, sort, moved + 1));
            patch(&patched, box_round(before));
            patch(&patched, box_round(obstacles[moved].body));
        }
        if (change % 250 == 0) {
            Baked fresh;
            bake(&fresh, sort, tiles, heights, obstacles);
            check_same(&patched, &fresh, &rng);
            unbake(&fresh);
        }
    }
    unbake(&patched);
}

TEST(ten_thousand_changes_leave_what_a_fresh_bake_has) {
    static const Sort SORTS[] = {{1, 0.25f},
                                 {1, 0.25f, .has_locks = true},
                                 {1, 0.6f},
                                 {1, 0.25f, true, false, true},
                                 {0.25f, 0.25f, false, true, true},
                                 {0.5f, 0.3f, true, true}};
    for (int i = 0; i < COUNT_OF(SORTS); i++) {
        change_and_compare(SORTS[i], (Rng){(uint64_t)i});
    }
}

RUN_TESTS(CASE(ten_thousand_changes_leave_what_a_fresh_bake_has))
