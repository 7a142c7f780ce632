#include "server/apps/map_prove.h"

#include "common/base/text.h"
#include "common/os/clock.h"
#include "common/os/options.h"
#include "protocol/codec/json_form.h"
#include "server/check/check_report.h"
#include "server/check/walkers.h"
#include "server/formats/map/arena.h"
#include "server/formats/map/map_file.h"
#include "server/formats/map/openings_file.h"
#include "server/loader/loader.h"
#include "server/walkability/repair.h"

#include <string.h>

#define QUIET_TIME (2 * SECOND)

typedef struct Wait {
    const Log *log;
    Micros next_word;
} Wait;

static void tell_progress(void *context, const char *doing, int64_t done, int64_t total) {
    Wait *wait = context;
    if (clock_now() >= wait->next_word) {
        log_line(wait->log, LOG_INFO, "%s: %lld of %lld", doing, (long long)done, (long long)total);
        wait->next_word = clock_now() + SECOND;
    }
}

static bool read_point(const char *text, Vec2 *point, Error *error) {
    Bytes rest = text_bytes(text);
    double numbers[3];
    int count = 0;
    bool ok = true;
    for (Bytes field; ok && count < 3 && text_next_field(&rest, ',', &field); count++) {
        char *number = alloc_text_from(field);
        ok = options_read_number(number, 0, MAX_COORDINATE, &numbers[count]);
        free(number);
    }
    if (!ok || count != 2) {
        return FAIL(error, "--from is '%.40s'; it must be a point on the map, such as 3.5,4.5",
                    text);
    }
    *point = vec2((float)numbers[0], (float)numbers[1]);
    return true;
}

static bool describe_check(const MapJob *job, Wait *wait, CheckDesc *desc, Error *error) {
    *wait = (Wait){&job->log, clock_now() + QUIET_TIME};
    *desc = (CheckDesc){probe_at_half_steps((float)job->radius, (float)job->step),
                        job->from != NULL, .progress = {tell_progress, wait}};
    if (job->step >= 2 * job->radius) {
        log_line(&job->log, LOG_WARNING,
                 "samples this far apart can step over a ledge or a thin wall");
    }
    return !job->from || read_point(job->from, &desc->from, error);
}

static bool is_world(const char *path) {
    return !arena_is_meant(path) && vfs_is_world(path);
}

int prove_check(const MapJob *job) {
    Wait wait;
    CheckDesc desc;
    Atlas atlas = {0};
    Findings findings = {0};
    Error error;
    CheckReport report = check_report_begin(job->json, job->ascii, job->picture_path);
    bool ok = describe_check(job, &wait, &desc, &error) &&
              atlas_load_path(job->path, &job->log, &atlas, is_world(job->path) ? &findings : NULL,
                              &error) &&
              check_world(&atlas, is_world(job->path), &desc, &report, &error) &&
              check_objectives(&atlas, &desc, &report, &error);
    if (ok) {
        check_report_add_findings(&report, &findings);
        check_report_add_slips(&report, &atlas);
        check_report_print(&report, stdout);
    }
    int status = !ok ? log_exit(&job->log, &error, EXIT_BAD_INPUT) : report.fault_count > 0;
    check_report_free(&report);
    findings_free(&findings);
    atlas_free(&atlas);
    return status;
}

// What is still wrong once the openings are cut is what the rules make impossible.
static int report_repair(const MapJob *job, const CheckDesc *desc, Bytes saved, const Path *path,
                         int count) {
    Atlas atlas;
    Error error;
    CheckReport report = check_report_begin(job->json, false, NULL);
    report.ignores_routes = true;
    bool ok = atlas_load_path(job->path, &(Log){0}, &atlas, NULL, &error) &&
              check_world(&atlas, false, desc, &report, &error);
    if (ok && job->json) {
        json_object_update_new(report.json, json_parse(saved, &error));
        json_object_set_new(report.json, "file", json_string(path->text));
    } else if (ok) {
        printf("%d openings are in %s\n", count, path->text);
    }
    if (ok) {
        check_report_print(&report, stdout);
    }
    int status = !ok ? log_exit(&job->log, &error, EXIT_BAD_INPUT) : report.fault_count > 0;
    check_report_free(&report);
    atlas_free(&atlas);
    return status;
}

static bool has_rooms(const MapJob *job, const Level *level, Error *error) {
    Rooms rooms = rooms_of(level);
    int count = rooms.count;
    rooms_free(&rooms);
    return count > 0 ||
           FAIL(error, "%s has no `room` objects, so there is no telling where a door may go",
                job->path);
}

int prove_repair(const MapJob *job) {
    Wait wait;
    CheckDesc desc;
    Level level = {0};
    Error error;
    if (!describe_check(job, &wait, &desc, &error) ||
        !map_load_as_drawn(job->path, &level, &error) || !has_rooms(job, &level, &error) ||
        !check_is_possible(&level, desc.probe, &error)) {
        level_free(&level);
        return log_exit(&job->log, &error, EXIT_BAD_INPUT);
    }
    map_log_warnings(&level, job->path, &job->log);
    int count;
    Opening *openings = repair_find_openings(&level, desc.probe, desc.has_from ? &desc.from : NULL,
                                             desc.progress, &count);
    Buffer text = openings_text(openings, count);
    Path path;
    int status = openings_save(job->path, buffer_bytes(&text), &path, &error)
                     ? report_repair(job, &desc, buffer_bytes(&text), &path, count)
                     : log_exit(&job->log, &error, EXIT_FAILED);
    buffer_free(&text);
    free(openings);
    level_free(&level);
    return status;
}

// One map brings with it those beside it that its portals lead to.
static bool load_for_walking(const MapJob *job, Atlas *atlas, Error *error) {
    if (is_world(job->path) || arena_is_meant(job->path)) {
        return atlas_load_path(job->path, &job->log, atlas, NULL, error);
    }
    Path folder;
    Level level = {0};
    bool ok =
        path_beside(&folder, job->path, ".", error) && map_load(job->path, &level, error) &&
        atlas_load(&(AtlasDesc){folder.text, &level, true, .log = job->log}, atlas, NULL, error);
    map_log_warnings(&level, job->path, &job->log);
    level_free(&level);
    return ok;
}

int prove_walk(const MapJob *job) {
    Wait wait = {&job->log, clock_now() + QUIET_TIME};
    Atlas atlas = {0};
    WalkResult result = {0};
    Error error;
    WalkDesc desc = {&atlas,
                     job->walkers,
                     ticks_from_seconds((float)job->seconds),
                     (uint32_t)job->seed,
                     {tell_progress, &wait}};
    bool ok = load_for_walking(job, &atlas, &error) && walkers_run(&desc, &result, &error);
    if (ok && job->json) {
        json_write_line(walk_result_json(&result), stdout);
    } else if (ok) {
        walk_result_print(&result, stdout);
    }
    int status = !ok ? log_exit(&job->log, &error, EXIT_BAD_INPUT) : !walk_result_passes(&result);
    walk_result_free(&result);
    atlas_free(&atlas);
    return status;
}
