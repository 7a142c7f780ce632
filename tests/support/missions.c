#include "tests/support/missions.h"

#include "server/check/check_report.h"
#include "server/formats/map/recipe_file.h"
#include "server/loader/loader.h"
#include "tests/support/check.h"

Level mission_of_seed(int seed) {
    static const char *const DIFFICULTIES[] = {"easy", "normal", "hard"};
    Level level = {.name = "mission"};
    Error error;
    json_t *terms = json_pack("{si ss ss}", "seed", seed, "difficulty", DIFFICULTIES[seed / 9 % 3],
                              "goal", seed % 11 == 0 ? "finale" : "any");
    CHECK(mission_make(NULL, NULL, terms, &level, &error), "seed %d: %s", seed, error.text);
    json_decref(terms);
    return level;
}

Atlas mission_checked(const Level *level, int seed) {
    Atlas atlas;
    Error error;
    Findings findings = {0};
    CheckDesc desc = {probe_at_half_steps(0.25f, 0.1f)};
    CheckReport report = check_report_begin(false, false, NULL);
    CHECK(atlas_load(&(AtlasDesc){.only = level}, &atlas, &findings, &error) &&
              check_world(&atlas, true, &desc, &report, &error) &&
              check_objectives(&atlas, &desc, &report, &error),
          "%s", error.text);
    check_report_add_findings(&report, &findings);
    CHECK(report.fault_count == 0 && atlas.slip_count == 0 &&
              json_is_true(json_object_get(json_object_get(report.json, "proof"), "proved")),
          "seed %d: %.*s", seed, (int)report.text.size, report.text.bytes);
    check_report_free(&report);
    findings_free(&findings);
    return atlas;
}
