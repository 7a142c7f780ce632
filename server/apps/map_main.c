// sortie-map: looking at a map without playing it.
#include "common/os/file.h"
#include "common/os/log.h"
#include "common/os/options.h"
#include "protocol/codec/json_form.h"
#include "server/formats/map_file.h"
#include "server/formats/map_report.h"
#include "server/formats/moving_ai.h"
#include "server/nav/search.h"

#include <string.h>

typedef struct Job {
    Log log;
    Level level;
    const char *queries_path, *picture_path;
    bool json;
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

static int print_info(const Job *job) {
    if (job->json) {
        json_write_line(map_info_json(&job->level), stdout);
    } else {
        map_print_info(&job->level, stdout);
    }
    return EXIT_OK;
}

static int save_picture(const Job *job) {
    Image image = map_render(&job->level);
    Error error;
    bool saved = image_save_png(&image, job->picture_path, &error);
    image_free(&image);
    return saved ? EXIT_OK : log_exit(&job->log, &error, EXIT_FAILED);
}

typedef struct Verb {
    const char *name;
    int (*run)(const Job *job);
    int operands;
    bool takes_json, needs_queries;
} Verb;

static const Verb *find_verb(const Operands *operands, const Job *job) {
    static const Verb VERBS[] = {{"grid", print_grid, 2, false, false},
                                 {"info", print_info, 2, true, false},
                                 {"render", save_picture, 3, false, false},
                                 {"path", print_path_lengths, 2, false, true}};
    for (const Verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++) {
        if (operands->count == verb->operands && strcmp(operands->at[0], verb->name) == 0 &&
            (verb->takes_json || !job->json) &&
            verb->needs_queries == (job->queries_path != NULL)) {
            return verb;
        }
    }
    return NULL;
}

int main(int argc, char **argv) {
    Job job = {.log = log_to_stderr("sortie-map")};
    const Option options[] = {
        {"json", NULL, "for info: print one JSON object", .flag = &job.json},
        {"scen", "FILE", "for path: the queries, as a Moving AI .scen file",
         .text = &job.queries_path},
    };
    const Command command = {
        "sortie-map",
        "grid MAP | info MAP [--json] | render MAP OUT.png | path MAP --scen FILE",
        "MAP is a Tiled map, a text grid, a Moving AI map, or the word arena.\n"
        "  grid    prints the tiles: # wall, = low, . anything else\n"
        "  info    prints the size, the walls and the rule that found them, and the objects\n"
        "  render  draws the map as the game understands it\n"
        "  path    prints the length of the shortest tile path for each query",
        "sortie-map render arena arena.png",
        options,
        COUNT_OF(options),
        3};
    Operands operands;
    int status;
    if (!options_parse(&command, argc, argv, &operands, &status)) {
        return status;
    }
    const Verb *verb = find_verb(&operands, &job);
    if (!verb) {
        return options_refuse(&command, "expected: %s", command.usage);
    }
    Error error;
    if (!map_load(operands.at[1], &job.level, &error)) {
        return log_exit(&job.log, &error, EXIT_BAD_INPUT);
    }
    map_log_warnings(&job.level, operands.at[1], &job.log);
    job.picture_path = operands.at[2];
    status = verb->run(&job);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_line(&job.log, LOG_ERROR, "cannot write the result");
        status = EXIT_FAILED;
    }
    level_free(&job.level);
    return status;
}
