#include "server/nav/route.h"
#include "tests/support/stage.h"

enum {
    WIDTH = 140,
    HEIGHT = 24,
    NODES = WIDTH * HEIGHT
};

// Relaxes every edge until nothing improves.
static void slow_distances(const Nav *nav, Node from, double *distances) {
    for (int i = 0; i < NODES; i++) {
        distances[i] = i == from.y * WIDTH + from.x ? 0 : INFINITY;
    }
    for (int pass = 0, improved = 1; improved; pass++) {
        improved = 0;
        for (int j = 0; j < 9 * NODES; j++) {
            int i = pass % 2 ? NODES - 1 - j / 9 : j / 9;
            Node at = {i % WIDTH, i / WIDTH};
            Node to = {at.x + j % 3 - 1, at.y + j / 3 % 3 - 1};
            double through = distances[i] + (to.x != at.x && to.y != at.y ? M_SQRT2 : 1);
            if (nav_is_free(nav, to) && nav_is_free(nav, (Node){to.x, at.y}) &&
                nav_is_free(nav, (Node){at.x, to.y}) &&
                through < distances[to.y * WIDTH + to.x] - 1e-9) {
                distances[to.y * WIDTH + to.x] = through;
                improved = 1;
            }
        }
    }
}

static void check_route(const Search *search, Node start) {
    const Nav *nav = search->nav;
    Route route;
    route_from_search(&route, search, nav_node_position(nav, start),
                      nav_node_position(nav, search->goal));
    for (int i = 1; i < route.count; i++) {
        assert_true(nav_can_walk(nav, route.points[i - 1].at, route.points[i].at));
    }
    assert_true(route.cut ||
                vec2_within(route_end(&route), nav_node_position(nav, search->goal), 0));
}

TEST(paths_are_shortest_routes_are_walkable_and_regions_know_beforehand) {
    Rng rng = {1};
    int unreachable = 0;
    for (int seed = 0; seed < 24; seed++) {
        uint8_t tiles[NODES];
        for (int i = 0; i < NODES; i++) {
            tiles[i] = rng_chance(&rng, 0.002f + 0.05f * (float)(seed % 8));
        }
        Node start = {rng_below(&rng, WIDTH), HEIGHT / 2};
        tiles[start.y * WIDTH + start.x] = TILE_EMPTY;
        Tilemap map = tilemap_make(WIDTH, HEIGHT, 1, tiles);
        Nav nav = nav_bake(&map, 0.25f, NULL, 0);
        Jumps jumps = jumps_make(&nav);
        Search search = search_make(&nav, &jumps, INFINITY);
        double distances[NODES];
        slow_distances(&nav, start, distances);
        for (int i = rng_below(&rng, 20); i < NODES; i += 1 + rng_below(&rng, 40)) {
            Node goal = {i % WIDTH, i / WIDTH};
            assert_int_equal(nav_region(&nav, goal) == nav_region(&nav, start),
                             distances[i] < INFINITY);
            unreachable += nav_is_free(&nav, goal) && distances[i] == INFINITY;
            if (distances[i] < INFINITY) {
                search_begin(&search, start, goal, NO_LIMITS);
                for (int budget = 20; search_continue(&search, &budget) != SEARCH_FOUND;
                     budget = 20) {
                }
                CHECK(fabs(search_length(&search) - distances[i]) < 1e-6, "seed %d, node %d", seed,
                      i);
                check_route(&search, start);
            }
        }
        search_free(&search);
        jumps_free(&jumps);
        nav_free(&nav);
        tilemap_free(&map);
    }
    assert_true(unreachable > 10);
}

static int regions_with_door(float tile_size, int door_tiles, float radius,
                             const Obstacle *obstacle) {
    uint8_t tiles[60 * 60] = {0};
    int side = int_min(60, (int)(6 / tile_size));
    for (int y = 0; y < side; y++) {
        tiles[y * side + side / 2] = y < 2 || y >= 2 + door_tiles;
    }
    Tilemap map = tilemap_make(side, side, tile_size, tiles);
    Nav nav = nav_bake(&map, radius, obstacle, obstacle != NULL);
    int regions = nav.regions.count;
    nav_free(&nav);
    tilemap_free(&map);
    return regions;
}

TEST(a_door_is_open_exactly_when_the_body_fits_at_any_tile_size) {
    const float sizes[] = {0.1f, 0.125f, 0.2f, 0.25f, 0.3f, 0.4f, 0.5f, 0.7f, 1};
    const float radii[] = {0.25f, 0.3f, 0.4f};
    for (int i = 0; i < COUNT_OF(sizes) * COUNT_OF(radii); i++) {
        float size = sizes[i / 3];
        for (int tiles = 1; (float)tiles * size < 1.3f; tiles++) {
            bool fits = (float)tiles * size > 2 * radii[i % 3] - 0.001f;
            CHECK(regions_with_door(size, tiles, radii[i % 3], NULL) == 2 - fits,
                  "%d tiles of %g, radius %g", tiles, size, radii[i % 3]);
        }
    }
}

TEST(standing_bodies_close_a_door_unless_there_is_room_beside_them) {
    assert_int_equal(regions_with_door(1, 1, 0.25f, &(Obstacle){{{3.5f, 2.5f}, 0.3f}}), 2);
    assert_int_equal(regions_with_door(1, 2, 0.25f, &(Obstacle){{{3.5f, 2.5f}, 0.3f}}), 1);
    assert_int_equal(regions_with_door(1, 2, 0.25f, &(Obstacle){{{3.5f, 3}, 0.3f}}), 1);
    assert_int_equal(regions_with_door(1, 2, 0.25f, &(Obstacle){{{3.5f, 3}, 0.55f}}), 2);
    assert_int_equal(regions_with_door(1, 1, 0.25f, &(Obstacle){{{3.5f, 2.5f}, 0.4f}, true}), 1);
}

TEST(a_long_search_is_spread_over_ticks_and_a_long_route_is_walked_to_its_end) {
    Level maze = level_of_rooms(24, 2, 2, true, 3);
    Rules rules = rules_default();
    rules.search_budget = 200;
    Stage *stage = stage_open((StageDesc){.level = &maze, .rules = &rules});
    stage_move(stage, stage_add(stage, (SquadDesc){.at = {2, 2}}), vec2(71, 71));
    int busy_ticks = 0;
    for (int64_t before = 0; !vec2_within(stage->bodies[0].at, vec2(71, 71), 0.1f);
         before = sim_search_work(stage->sim)) {
        stage_step(stage);
        assert_true(sim_search_work(stage->sim) - before < 1200);
        busy_ticks += sim_search_work(stage->sim) - before >= 200;
        assert_true(stage->ticks < 600 * TICKS_PER_SECOND);
    }
    assert_true(busy_ticks > 20);
    stage_close(stage);
    level_free(&maze);
}

RUN_TESTS(CASE(paths_are_shortest_routes_are_walkable_and_regions_know_beforehand),
          CASE(a_door_is_open_exactly_when_the_body_fits_at_any_tile_size),
          CASE(standing_bodies_close_a_door_unless_there_is_room_beside_them),
          CASE(a_long_search_is_spread_over_ticks_and_a_long_route_is_walked_to_its_end))
