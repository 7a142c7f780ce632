// The queries of a Moving AI benchmark, beside libtcod's A*.
#include "common/os/file.h"
#include "server/formats/map/map_file.h"
#include "server/formats/map/text_grid.h"
#include "server/nav/search.h"
#include "tests/bench/bench.h"
#include "tests/bench/peers/peers.h"
#include "tests/support/check.h"

#define MAP_PATH TESTS_DIR "/../../shared/data/movingai/8room_000.map"

typedef struct Queries {
    PathQuery *at;
    int count;
} Queries;

// Baking is counted.
static Micros time_ours(const Level *level, Queries queries, int *not_optimal) {
    Micros start = clock_cpu();
    Tilemap map = tilemap_make(level->width, level->height, 1, level->tiles);
    Nav nav = nav_bake(&map, 0.25f, NULL, 0);
    Jumps jumps = jumps_make(&nav);
    Search search = search_make(&nav, &jumps, INFINITY);
    for (const PathQuery *query = queries.at; query < queries.at + queries.count; query++) {
        search_begin(&search, (Node){query->start_x, query->start_y},
                     (Node){query->goal_x, query->goal_y}, NO_LIMITS);
        *not_optimal += search_continue(&search, &(int){INT32_MAX}) != SEARCH_FOUND ||
                        fabs(search_length(&search) - query->optimal) > 0.001;
    }
    search_free(&search);
    jumps_free(&jumps);
    nav_free(&nav);
    tilemap_free(&map);
    return clock_cpu() - start;
}

// It may cut corners, which the benchmark's own paths may not, so its paths can be shorter.
static Micros time_theirs(const Level *level, Queries queries, double *length) {
    *length = 0;
    Micros start = clock_cpu();
    Tcod *tcod = tcod_create((PeerGrid){level->width, level->height, level->tiles});
    for (const PathQuery *query = queries.at; query < queries.at + queries.count; query++) {
        *length +=
            tcod_find_path(tcod, query->start_x, query->start_y, query->goal_x, query->goal_y);
    }
    tcod_destroy(tcod);
    return clock_cpu() - start;
}

void bench_paths(Table *table) {
    if (!file_exists(MAP_PATH)) {
        fputs("paths: skipped, for want of " MAP_PATH "\n", stderr);
        return;
    }
    Level level;
    Buffer text = {0};
    Queries queries = {0};
    Error error;
    CHECK(map_load(MAP_PATH, &level, &error) &&
              file_read(MAP_PATH ".scen", MAX_FILE_BYTES, &text, &error) &&
              moving_ai_read_queries(buffer_bytes(&text), &queries.at, &queries.count, &error),
          "%s", error.text);
    int not_optimal = 0;
    double their_length = 0;
    double best_length = 0;
    for (int i = 0; i < queries.count; i++) {
        best_length += queries.at[i].optimal;
    }
    double ours = INFINITY;
    double theirs = INFINITY;
    for (int round = 0; round < BEST_OF; round++) {
        ours = fmin(ours, (double)time_ours(&level, queries, &not_optimal) / queries.count);
        theirs = fmin(theirs, (double)time_theirs(&level, queries, &their_length) / queries.count);
    }
    table_add_target(table, "a query of 8room_000, beside libtcod's A*", ours, theirs, "us",
                     1 / 30.0);
    table_add_limit(table, "  paths that are not optimal", not_optimal, 0, "");
    table_add_target(table, "  the length of libtcod's, beside the optimal ones",
                     their_length / queries.count, best_length / queries.count, "", 1.05);
    free(queries.at);
    buffer_free(&text);
    level_free(&level);
}
