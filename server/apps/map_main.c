// sortie-map: looking at a map without playing it.
#include "common/os/file.h"
#include "common/os/log.h"
#include "common/os/options.h"
#include "server/formats/map_file.h"
#include "server/formats/moving_ai.h"
#include "server/nav/search.h"

#include <string.h>

typedef struct Job {
    Log log;
    Level level;
    const char *queries_path;
} Job;

static int print_grid(const Job *job) {
    const Level *level = &job->level;
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            Tile tile = level->tiles[y * level->width + x];
            putchar_unlocked(tile == TILE_WALL ? '#' : tile == TILE_LOW ? '=' : '.');
        }
        putchar_unlocked('\n');
    }
    return EXIT_OK;
}

static void print_path_length(Search *search, const PathQuery *query) {
    Node start = {query->start_x, query->start_y};
    Node goal = {query->goal_x, query->goal_y};
    int region = nav_region(search->nav, start);
    if (region == NO_REGION || region != nav_region(search->nav, goal)) {
        puts("none");
        return;
    }
    int budget = INT32_MAX;
    search_begin(search, start, goal);
    search_continue(search, &budget);
    printf("%.4f\n", search_length(search));
}

static int print_path_lengths(const Job *job) {
    Buffer text = {0};
    PathQuery *queries = NULL;
    int count = 0;
    Error error;
    bool ok = file_read(job->queries_path, MAX_FILE_BYTES, &text, &error) &&
              (moving_ai_read_queries(buffer_bytes(&text), &queries, &count, &error) ||
               FAIL_AT(&error, "%s", job->queries_path));
    // Queries count in tiles. With tiles of one unit and a smaller body, each free tile is a node.
    Tilemap map = tilemap_make(job->level.width, job->level.height, 1, job->level.tiles);
    Nav nav = nav_bake(&map, 0.25f, NULL, 0);
    Search search = search_make(&nav);
    for (int i = 0; ok && i < count; i++) {
        print_path_length(&search, &queries[i]);
    }
    search_free(&search);
    nav_free(&nav);
    tilemap_free(&map);
    free(queries);
    buffer_free(&text);
    return ok ? EXIT_OK : log_exit(&job->log, &error, EXIT_BAD_INPUT);
}

int main(int argc, char **argv) {
    Job job = {.log = log_to_stderr("sortie-map")};
    const Option options[] = {
        {"scen", "FILE", "for path: the queries, as a Moving AI .scen file",
         .text = &job.queries_path},
    };
    const Command command = {"sortie-map",
                             "grid MAP | path MAP --scen FILE",
                             "MAP is a file in any supported format, or the word arena.\n"
                             "  grid   prints the tiles: # wall, = low, . anything else\n"
                             "  path   prints the length of the shortest tile path for each query",
                             "sortie-map grid arena",
                             options,
                             COUNT_OF(options),
                             2};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    if (operands.count != 2 || strcmp(operands.at[0], job.queries_path ? "path" : "grid") != 0) {
        return options_refuse(&command, "expected: %s", command.usage);
    }
    Error error;
    if (!map_load(operands.at[1], &job.level, &error)) {
        return log_exit(&job.log, &error, EXIT_BAD_INPUT);
    }
    status = job.queries_path ? print_path_lengths(&job) : print_grid(&job);
    level_free(&job.level);
    return status;
}
