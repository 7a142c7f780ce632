#include "common/base/rng.h"
#include "common/map/raycast.h"
#include "tests/support/check.h"

enum {
    SIDE = 12,
    RAYS = 60000
};

static Tilemap random_map(Rng *rng, float tile_size) {
    uint8_t tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        tiles[i] = rng_chance(rng, 0.1f)   ? TILE_WALL
                   : rng_chance(rng, 0.1f) ? TILE_LOW
                                           : TILE_EMPTY;
    }
    return tilemap_make(SIDE, SIDE, tile_size, tiles);
}

// A fraction, kept as two integers so that the reference never rounds.
typedef struct Ratio {
    int64_t over, under;
} Ratio;

static bool is_less(Ratio a, Ratio b) {
    return a.over * b.under < b.over * a.under;
}

// Narrows [enter, leave] to where the segment is between `low` and `high` on one axis.
static bool clip(int from, int to, int low, int high, Ratio *enter, Ratio *leave) {
    if (from == to) {
        return from >= low && from <= high;
    }
    Ratio in = {to > from ? low - from : from - high, abs(to - from)};
    Ratio out = {to > from ? high - from : from - low, abs(to - from)};
    *enter = is_less(*enter, in) ? in : *enter;
    *leave = is_less(out, *leave) ? out : *leave;
    return !is_less(*leave, *enter);
}

// Tries every wall. Coordinates are in `parts` of a tile. Returns the fraction, or 2 for a miss.
static double reference(const Tilemap *map, const int *ends, int parts) {
    double first = 2;
    for (int y = -2; y < SIDE + 2; y++) {
        for (int x = -2; x < SIDE + 2; x++) {
            Ratio enter = {0, 1};
            Ratio leave = {1, 1};
            if (tilemap_get(map, x, y) == TILE_WALL &&
                clip(ends[0], ends[2], x * parts, (x + 1) * parts, &enter, &leave) &&
                clip(ends[1], ends[3], y * parts, (y + 1) * parts, &enter, &leave)) {
                first = fmin(first, (double)enter.over / (double)enter.under);
            }
        }
    }
    return first;
}

// With 1 or 2 parts, most rays start on an edge, run along one or go through a corner.
TEST(it_agrees_with_a_slow_exact_reference) {
    Rng rng = {1};
    int hits = 0;
    for (int i = 0; i < RAYS / 100; i++) {
        int parts = (const int[]){1, 2, 4, 256}[i % 4];
        Tilemap map = random_map(&rng, i % 3 ? 1 : 0.25f);
        float unit = map.tile_size / (float)parts;
        for (int ray = 0; ray < 100; ray++) {
            int ends[4];
            for (int j = 0; j < 4; j++) {
                ends[j] = rng_below(&rng, (SIDE + 1) * parts) - parts / 2;
            }
            float fraction = 2;
            hits += raycast_hits(&map, vec2((float)ends[0] * unit, (float)ends[1] * unit),
                                 vec2((float)ends[2] * unit, (float)ends[3] * unit), &fraction);
            double expected = reference(&map, ends, parts);
            CHECK(fabs(fraction - expected) < 1e-5, "map %d, ray %d: %f, not %f", i, ray, fraction,
                  expected);
        }
        tilemap_free(&map);
    }
    assert_in_range(hits, RAYS / 4, RAYS * 9 / 10);
}

TEST(it_is_symmetric) {
    Rng rng = {2};
    for (int i = 0; i < 200; i++) {
        Tilemap map = random_map(&rng, (const float[]){1, 0.1f, 0.3f}[i % 3]);
        for (int ray = 0; ray < 2000; ray++) {
            float ends[4];
            for (int j = 0; j < 4; j++) {
                ends[j] = (ray % 2 ? (float)rng_below(&rng, SIDE) + 0.5f
                                   : rng_between(&rng, -1, SIDE + 1)) *
                          map.tile_size;
            }
            Vec2 a = {ends[0], ends[1]};
            Vec2 b = {ends[2], ends[3]};
            CHECK(raycast_clear(&map, a, b) == raycast_clear(&map, b, a), "map %d, ray %d", i, ray);
        }
        tilemap_free(&map);
    }
}

TEST(corners_are_closed_and_the_outside_is_wall) {
    Tilemap map =
        tilemap_make(2, 2, 1, (const uint8_t[]){TILE_EMPTY, TILE_WALL, TILE_WALL, TILE_LOW});
    float fraction;
    assert_true(raycast_hits(&map, vec2(0.5f, 0.5f), vec2(1.5f, 1.5f), &fraction) &&
                fraction == 0.5f);
    assert_true(raycast_clear(&map, vec2(1.2f, 1.2f), vec2(1.8f, 1.8f)));
    assert_true(raycast_hits(&map, vec2(0.5f, 0.5f), vec2(-1e30f, 0.5f), &fraction) &&
                fraction < 1e-20f);
    assert_true(raycast_hits(&map, vec2(1e30f, 0.5f), vec2(0.5f, 0.5f), &fraction) &&
                fraction == 0);
    tilemap_free(&map);
}

RUN_TESTS(CASE(it_agrees_with_a_slow_exact_reference), CASE(it_is_symmetric),
          CASE(corners_are_closed_and_the_outside_is_wall))
