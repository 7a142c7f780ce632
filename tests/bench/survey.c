// Checking and repairing maps, as sortie-map does.
#include "server/check/check_report.h"
#include "server/formats/map/map_file.h"
#include "server/loader/loader.h"
#include "server/walkability/repair.h"
#include "tests/bench/bench.h"
#include "tests/support/stage.h"

#define PROBE probe_at_half_steps(0.25f, 0.1f)

// Milliseconds. Frees the level.
static double cost_of_checking(Level level) {
    Micros start = clock_cpu();
    Atlas atlas;
    Error error;
    CheckReport report = check_report_begin(false, false, NULL);
    CHECK(atlas_load(&(AtlasDesc){.only = &level}, &atlas, NULL, &error) &&
              check_world(&atlas, false, &(CheckDesc){PROBE}, &report, &error),
          "%s", error.text);
    check_report_free(&report);
    atlas_free(&atlas);
    level_free(&level);
    return (double)(clock_cpu() - start) / MILLISECOND;
}

static Level load(const char *path) {
    Level level;
    Error error;
    CHECK(map_load_as_drawn(path, &level, &error), "%s", error.text);
    return level;
}

void bench_survey(Table *table) {
    double arena = cost_of_checking(load("arena"));
    Level noise = {.name = "noise"};
    Error error;
    assert_true(level_set_size(&noise, 512, 512, 1, &error));
    Rng rng = {1};
    for (int i = 0; i < 512 * 512; i++) {
        noise.tiles[i] = rng_chance(&rng, 0.3f);
    }
    table_add(table, "checking 512x512, 30% walls at random, beside the arena",
              cost_of_checking(noise), arena, "ms");
    Level storey = load(CONTENT_DIR "/campaign/ground.plan.json");
    Micros start = clock_cpu();
    int count;
    free(repair_find_openings(&storey, PROBE, NULL, (Progress){0}, &count));
    table_add(table, "repairing a storey of eight flats, beside checking the arena",
              (double)(clock_cpu() - start) / MILLISECOND, arena, "ms");
    level_free(&storey);
}
