// Sight lines on the arena, beside Box2D's ray cast.
#include "common/map/raycast.h"
#include "server/formats/map/arena.h"
#include "tests/bench/bench.h"
#include "tests/bench/peers/peers.h"
#include "tests/support/stage.h"

enum {
    LINES = 100000, // too many for the processor to learn by heart
    ROUNDS = 30
};

typedef struct Line {
    Vec2 from, to;
} Line;

static Line line_on_floor(Rng *rng, const Tilemap *map, float longest) {
    for (;;) {
        float x = rng_between(rng, 0, tilemap_extent(map).x);
        Vec2 from = vec2(x, rng_between(rng, 0, tilemap_extent(map).y));
        x = from.x + rng_between(rng, -longest, longest);
        Vec2 to = vec2(x, from.y + rng_between(rng, -longest, longest));
        if (vec2_within(from, to, longest) && tile_is_floor(tilemap_at(map, from)) &&
            tile_is_floor(tilemap_at(map, to))) {
            return (Line){from, to};
        }
    }
}

void bench_rays(Table *table) {
    Level level = arena_build();
    Tilemap map = tilemap_make(level.width, level.height, 1, level.tiles);
    Box2d *box2d = box2d_create((PeerGrid){level.width, level.height, level.tiles});
    Line *lines = ALLOC(Line, LINES);
    Rng rng = {1};
    for (int i = 0; i < LINES; i++) {
        lines[i] = line_on_floor(&rng, &map, rules_default().weapon_range);
    }
    Micros ours = 0;
    Micros theirs = 0;
    int clear = 0;
    int clear_to_them = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Micros start = clock_cpu();
        for (const Line *line = lines; line < lines + LINES; line++) {
            clear += raycast_clear(&map, line->from, line->to);
        }
        Micros half_way = clock_cpu();
        for (const Line *line = lines; line < lines + LINES; line++) {
            clear_to_them += box2d_is_clear(box2d, (PeerPoint){line->from.x, line->from.y},
                                            (PeerPoint){line->to.x, line->to.y});
        }
        ours += half_way - start;
        theirs += clock_cpu() - half_way;
    }
    CHECK(abs(clear - clear_to_them) <= 10 * ROUNDS, "%d lines are clear, but %d to Box2D", clear,
          clear_to_them);
    double to_nanoseconds = 1000.0 / LINES / ROUNDS;
    table_add_target(table, "a sight line of up to 7.2 on the arena, beside Box2D " BOX2D_VERSION,
                     (double)ours * to_nanoseconds, (double)theirs * to_nanoseconds, "ns", 0.25);
    free(lines);
    box2d_destroy(box2d);
    tilemap_free(&map);
    level_free(&level);
}
