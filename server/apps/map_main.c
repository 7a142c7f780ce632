// sortie-map: looking at a map without playing it.
#include "common/base/text.h"
#include "common/os/file.h"
#include "common/os/log.h"
#include "common/os/options.h"
#include "protocol/codec/json_form.h"
#include "server/apps/map_prove.h"
#include "server/check/map_render.h"
#include "server/formats/map/map_file.h"
#include "server/formats/map/mission_file.h"
#include "server/formats/map/recipe_file.h"
#include "server/formats/map/text_grid.h"
#include "server/loader/loader.h"
#include "server/loader/map_art.h"
#include "server/loader/pack.h"
#include "server/loader/starter.h"
#include "server/nav/search.h"

#include <stdio.h>
#include <string.h>

static int generate_world(const MapJob *job) {
    static const char *const TIMES[] = {"day", "night", "any"};
    int time = text_find(job->time, TIMES, COUNT_OF(TIMES));
    json_t *terms =
        json_pack("{si ss ss ss so*}", "seed", job->seed, "goal", job->goal, "site", job->site,
                  "difficulty", job->difficulty, "night", time == 2 ? NULL : json_boolean(time));
    Level level = {.name = "mission"};
    Error error, about;
    const char *goal = NULL, *site = NULL, *difficulty = NULL;
    bool ok = ((time >= 0 && terms) ||
               FAIL(&error, "--time is '%.40s'; it must be day, night or any", job->time)) &&
              mission_make(NULL, job->path, terms, &level, &error);
    if (ok) {
        json_unpack(terms, "{ss ss ss sb}", "goal", &goal, "site", &site, "difficulty", &difficulty,
                    "night", &time);
        error_format(&about, "seed %d, %s, %s, %s by %s", job->seed, goal, difficulty, site,
                     TIMES[time]);
        ok = mission_save(&level, about.text, job->path, &error);
    }
    if (ok && job->json) {
        json_write_line(json_pack("{si ss ss ss sb}", "seed", job->seed, "goal", goal, "site", site,
                                  "difficulty", difficulty, "night", time),
                        stdout);
    } else if (ok) {
        printf("%s: %s\n", job->path, about.text);
    }
    json_decref(terms);
    level_free(&level);
    bool is_an_option =
        !ok && (strncmp(error.text, "goal is", 7) == 0 || strncmp(error.text, "site is", 7) == 0);
    error_format(&about, "%s%s", is_an_option ? "--" : "", ok ? "" : error.text);
    return ok ? EXIT_OK : log_exit(&job->log, &about, EXIT_BAD_INPUT);
}

static int print_grid(const MapJob *job) {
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
    search_begin(search, start, goal, NO_LIMITS);
    search_continue(search, &budget);
    printf("%.4f\n", search_length(search));
}

static int print_path_lengths(const MapJob *job) {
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
    Jumps jumps = jumps_make(&nav);
    Search search = search_make(&nav, &jumps, INFINITY);
    for (int i = 0; ok && i < count; i++) {
        print_path_length(&search, &queries[i]);
    }
    search_free(&search);
    jumps_free(&jumps);
    nav_free(&nav);
    tilemap_free(&map);
    free(queries);
    buffer_free(&text);
    return ok ? EXIT_OK : log_exit(&job->log, &error, EXIT_BAD_INPUT);
}

static int print_info(const MapJob *job) {
    if (job->json) {
        json_write_line(map_info_json(&job->level), stdout);
    } else {
        map_print_info(&job->level, stdout);
    }
    return EXIT_OK;
}

static int save_art(const MapJob *job) {
    Findings warnings = {0};
    Bitmap picture;
    Error error;
    bool is_drawn =
        map_art_render(job->path, &job->level, job->time_ms, &warnings, &picture, &error);
    bool saved = is_drawn && bitmap_save(&picture, job->picture_path, &error);
    findings_log(&warnings, &job->log);
    findings_free(&warnings);
    free(picture.rgba);
    return saved ? EXIT_OK : log_exit(&job->log, &error, is_drawn ? EXIT_FAILED : EXIT_BAD_INPUT);
}

static int save_picture(const MapJob *job) {
    if (job->art) {
        return save_art(job);
    }
    Bitmap image = map_render(&job->level);
    Error error;
    bool saved = bitmap_save(&image, job->picture_path, &error);
    free(image.rgba);
    return saved ? EXIT_OK : log_exit(&job->log, &error, EXIT_FAILED);
}

static int pack(const MapJob *job) {
    const char *zip = job->picture_path;
    Error error;
    if (!vfs_is_world(job->path) || !path_ends_with(zip, ARCHIVE_ENDING)) {
        error_format(&error, "pack takes a world's folder, and then a name that ends in .zip");
        return log_exit(&job->log, &error, EXIT_BAD_INPUT);
    }
    MapJob check = *job;
    check.picture_path = NULL;
    int status = prove_check(&check);
    if (status == EXIT_FAILED) {
        log_line(&job->log, LOG_ERROR, "the world fails the check, so it is not packed");
    }
    if (status != EXIT_OK) {
        return status;
    }
    if (!pack_world(job->path, zip, &error)) {
        return log_exit(&job->log, &error, EXIT_BAD_INPUT);
    }
    printf("packed %s: %lld bytes\n", zip, (long long)file_size(zip));
    return EXIT_OK;
}

static int start_world(const MapJob *job) {
    Error error;
    if (!starter_write_world(job->path, &error)) {
        return log_exit(&job->log, &error, EXIT_BAD_INPUT);
    }
    printf("to play it: sortie-client --world %s\n", job->path);
    return EXIT_OK;
}

static int add_project(const MapJob *job) {
    Error error;
    return starter_write_project(job->path, &job->log, &error)
               ? EXIT_OK
               : log_exit(&job->log, &error, EXIT_BAD_INPUT);
}

typedef struct Verb {
    const char *name;
    int (*run)(const MapJob *job);
    int operands;
    const char *options; // those that it takes
    bool loads_for_itself;
} Verb;

static const Verb VERBS[] = {
    {"grid", print_grid, 2, "", false},
    {"info", print_info, 2, "json", false},
    {"render", save_picture, 3, "art time-ms", false},
    {"path", print_path_lengths, 2, "scen", false},
    {"new", start_world, 2, "", true},
    {"project", add_project, 2, "", true},
    {"pack", pack, 3, "", true},
    {"check", prove_check, 2, "json radius step from ascii png", true},
    {"repair", prove_repair, 2, "json radius step from", true},
    {"walk", prove_walk, 2, "json walkers seconds seed", true},
    {"generate", generate_world, 2, "seed goal site time difficulty json", true},
};

static int run(const Verb *verb, MapJob *job) {
    Error error;
    if (!verb->loads_for_itself && !map_load(job->path, &job->level, &error)) {
        return log_exit(&job->log, &error, EXIT_BAD_INPUT);
    }
    map_log_warnings(&job->level, job->path, &job->log);
    int status = verb->run(job);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_line(&job->log, LOG_ERROR, "cannot write the result");
        status = EXIT_FAILED;
    }
    level_free(&job->level);
    return status;
}

static int choose_and_run(const Command *command, const Operands *operands, MapJob *job) {
    for (const Verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++) {
        if (operands->count != verb->operands || strcmp(operands->at[0], verb->name) != 0 ||
            (verb->run == print_path_lengths && !job->queries_path)) {
            continue;
        }
        for (int i = 0; i < command->option_count; i++) {
            if (operands->given[i] && !strstr(verb->options, command->options[i].name)) {
                return options_refuse(command, "%s does not take --%s", verb->name,
                                      command->options[i].name);
            }
        }
        job->path = operands->at[1];
        job->picture_path = operands->at[2] ? operands->at[2] : job->picture_path;
        return run(verb, job);
    }
    return options_refuse(command, "expected: %s", command->usage);
}

#define VERBS_HELP                                                                            \
    "MAP is a Tiled map, a floor plan, a recipe, a text grid, a Moving AI map, or the word "  \
    "arena.\n"                                                                                \
    "  new       starts a world in the folder DIR, from the tutorial's\n"                     \
    "  project   adds the Tiled project and its tiles to the folder DIR\n"                    \
    "  pack      checks a world, and makes one zip of it and all that it uses\n"              \
    "  grid      prints the tiles: # wall, = low, . anything else\n"                          \
    "  info      prints the size, the walls and the rule that found them, and the objects\n"  \
    "  render    draws the map as the game understands it, or with --art as Tiled does\n"     \
    "  path      prints the length of the shortest tile path for each query\n"                \
    "  check     says what a soldier cannot reach, and proves that a world can be finished\n" \
    "  repair    finds the doors that its rooms lack, and saves them beside it\n"             \
    "  walk      sends real soldiers on random trips, in a map, or a world's folder or zip\n" \
    "  generate  makes a mission from a seed, as a world in the folder DIR"

int main(int argc, char **argv) {
    MapJob job = {log_to_stderr("sortie-map"),
                  .radius = 0.25,
                  .step = 0.1,
                  .walkers = 8,
                  .seconds = 120,
                  .seed = 1,
                  .goal = "any",
                  .site = "any",
                  .time = "any",
                  .difficulty = "normal"};
    const Option options[] = {
        {"json", NULL, "print one JSON object", .flag = &job.json},
        {"art", NULL, "render: draw a Tiled map's own tiles and images", .flag = &job.art},
        {"time-ms", "N", "render --art: how far into its animations (0)", .integer = &job.time_ms,
         .max = INT32_MAX},
        {"scen", "FILE", "path: the queries, as a Moving AI .scen file", .text = &job.queries_path},
        {"radius", "R", "check, repair: the body's radius (0.25)", .number = &job.radius,
         .min = 0.01, .max = 4},
        {"step", "S", "check, repair: the distance between samples (0.1)", .number = &job.step,
         .min = 0.005, .max = 4},
        {"from", "X,Y", "check, repair: where to start (the first spawn)", .text = &job.from},
        {"ascii", NULL, "check: draw the samples: # occupied, . not reached, + reached",
         .flag = &job.ascii},
        {"png", "FILE", "check: draw the same as a picture", .text = &job.picture_path},
        {"walkers", "N", "walk: how many soldiers (8)", .integer = &job.walkers, .min = 1,
         .max = 1024},
        {"seconds", "N", "walk: for how much of the game's time (120)", .number = &job.seconds,
         .min = 0.1, .max = 86400},
        {"seed", "N", "walk, generate: for all that is chosen (1)", .integer = &job.seed,
         .max = INT32_MAX},
        {"goal", "WORD",
         "generate: clear, rescue, seize, hold, defuse, hunt, ambush, recover, sabotage or finale "
         "(by the seed)",
         .text = &job.goal},
        {"site", "WORD", "generate: flats, docks, farm, bank or bunker (by the seed)",
         .text = &job.site},
        {"time", "WORD", "generate: day or night (by the seed)", .text = &job.time},
        {"difficulty", "WORD", "generate: easy, normal or hard (normal)", .text = &job.difficulty},
    };
    const Command command = {
        "sortie-map",
        "grid|info|check|repair|walk MAP [OPTIONS] | render MAP OUT.png [--art] | path MAP --scen "
        "FILE | new|project DIR | pack DIR OUT.zip | generate DIR [--seed N]",
        VERBS_HELP,
        "sortie-map check arena --png arena.png",
        options,
        COUNT_OF(options),
        3};
    Operands operands;
    int status;
    return options_parse(&command, argc, argv, &operands, &status)
               ? choose_and_run(&command, &operands, &job)
               : status;
}
