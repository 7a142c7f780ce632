#include "server/check/check_report.h"

#include "common/base/text.h"
#include "common/map/collide.h"
#include "common/os/file.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/level_pack.h"
#include "server/check/map_render.h"
#include "server/formats/world/slips.h"

#include <string.h>

CheckReport check_report_begin(bool json, bool ascii, const char *picture_path) {
    return (CheckReport){json, ascii, .picture_path = picture_path,
                         .json = json_pack("{si si s[] s[] s[] s[] s[] s[]}", "free", 0, "reached",
                                           0, "rooms", "unreachable", "faults", "warnings", "notes",
                                           "maps")};
}

void check_report_free(CheckReport *report) {
    json_decref(report->json);
    buffer_free(&report->text);
}

static void add_to(CheckReport *report, const char *list, json_t *item) {
    json_array_append_new(json_object_get(report->json, list), item);
}

static void add_count(CheckReport *report, const char *key, int count) {
    json_t *total = json_object_get(report->json, key);
    json_integer_set(total, json_integer_value(total) + count);
}

static void add_remark(CheckReport *report, const Check *check, const Remark *remark) {
    const Room *room = remark->topic == TOPIC_ROOM ? &check->rooms.all[remark->index] : NULL;
    buffer_format(&report->text, "  %s: %s", remark->is_fault ? "fault" : "note",
                  remark->name.text);
    buffer_format(&report->text, room ? " (%s)" : "%s", room ? room->zone_name : "");
    buffer_format(&report->text, " at %g, %g: %s", remark->at.x, remark->at.y, remark->what);
    if (remark->widest > check->survey.probe.radius - COLLIDE_GRAZE) {
        buffer_format(&report->text,
                      "; the gap is marginal: the body just fits, between the samples");
    } else if (remark->widest > 0) {
        buffer_format(&report->text, "; a smaller body would get there, up to radius %g",
                      remark->widest);
    } else if (remark->has_widest) {
        buffer_format(&report->text, "; no body would get there");
    }
    buffer_format(&report->text, "\n");
    add_to(report, remark->is_fault ? "faults" : "notes",
           json_pack("{ss ss so ss so*}", "map", check->survey.level->name, "name",
                     remark->name.text, "at", json_from_point(remark->at), "what", remark->what,
                     "widest_radius",
                     remark->has_widest ? json_real(round(100.0 * remark->widest) / 100) : NULL));
    if (remark->is_unreachable) {
        add_to(report, "unreachable", json_string(remark->name.text));
    }
    report->fault_count += remark->is_fault;
}

static void add_rooms(CheckReport *report, const Check *check) {
    for (int i = 0; i < check->rooms.count; i++) {
        const Standing *standing = &check->standings[i];
        if (check->rooms.all[i].object->outline.corners > 0) {
            add_to(report, "rooms",
                   json_pack("{ss ss sf ss}", "name",
                             check_name_of(check->survey.level, check->rooms.all[i].object).text,
                             "zone", check->rooms.all[i].zone_name, "share",
                             (double)standing->reached / int_max(1, standing->free), "map",
                             check->survey.level->name));
        }
    }
}

static void add_ascii(CheckReport *report, const Survey *survey, json_t *map) {
    json_t *rows = json_array();
    char *row = ALLOC(char, survey->lattice.width + 1);
    for (int y = 0; y < survey->lattice.height; y++) {
        check_draw_row(survey, y, row);
        if (report->wants_json) {
            json_array_append_new(rows, json_string(row));
        } else {
            buffer_format(&report->text, "%s\n", row);
        }
    }
    free(row);
    json_object_set_new(map, "ascii", rows);
}

static bool save_picture(const CheckReport *report, const Check *check, Error *error) {
    const char *given = report->picture_path;
    const char *extension = strrchr(path_file_name(given), '.');
    int stem = (int)(extension ? (size_t)(extension - given) : strlen(given));
    bool is_first = report->map_count == 1;
    Path path;
    Bitmap image = check_draw_picture(&check->survey);
    bool ok = path_format(&path, error, "%.*s%s%s%s", stem, given, is_first ? "" : "-",
                          is_first ? "" : check->survey.level->name, given + stem) &&
              bitmap_save(&image, path.text, error);
    free(image.rgba);
    return ok;
}

static bool check_report_add_map(CheckReport *report, const Check *check, Error *error) {
    const Survey *survey = &check->survey;
    json_t *map = json_pack("{ss si si}", "name", survey->level->name, "free", survey->free,
                            "reached", survey->reached);
    report->map_count++;
    add_to(report, "maps", map);
    add_count(report, "free", survey->free);
    add_count(report, "reached", survey->reached);
    add_rooms(report, check);
    if (report->wants_ascii) {
        add_ascii(report, survey, map);
    }
    buffer_format(
        &report->text,
        "%s: %d free samples, %d reached, at radius %g and step %g; %d rooms, %d other objects\n",
        survey->level->name, survey->free, survey->reached, survey->probe.radius,
        survey->probe.step, check->rooms.count, survey->level->object_count - check->rooms.count);
    for (int i = 0; i < check->remark_count; i++) {
        if (!report->ignores_routes || check->remarks[i].topic != TOPIC_ROUTE) {
            add_remark(report, check, &check->remarks[i]);
        }
    }
    return !report->picture_path || save_picture(report, check, error);
}

static void add_world_fault(CheckReport *report, const char *what) {
    buffer_format(&report->text, "fault: %s\n", what);
    add_to(report, "faults", json_pack("{ss}", "what", what));
    report->fault_count++;
}

static void check_report_add_lost_map(CheckReport *report, const char *name) {
    Error words;
    error_format(&words, "the map '%s' is unreachable: no portal that can be reached leads to it",
                 name);
    add_world_fault(report, words.text);
    add_to(report, "unreachable", json_string(name));
}

void check_report_add_findings(CheckReport *report, const Findings *findings) {
    for (int i = 0; i < findings->count; i++) {
        add_world_fault(report, findings->lines[i].text);
    }
    report->fault_count += findings->total - findings->count;
}

static void check_report_add_solution(CheckReport *report, const Solution *solution) {
    json_t *trusted = json_array();
    for (int i = 0; i < solution->trusted.count; i++) {
        buffer_format(&report->text, "taken on trust: %.1900s\n", solution->trusted.all[i]);
        json_array_append_new(trusted, json_string(solution->trusted.all[i]));
    }
    for (int i = 0; i < solution->notes.count; i++) {
        buffer_format(&report->text, "note: %.1900s\n", solution->notes.all[i]);
        add_to(report, "notes", json_pack("{ss}", "what", solution->notes.all[i]));
    }
    for (int i = 0; i < solution->faults.count; i++) {
        add_world_fault(report, solution->faults.all[i]);
    }
    bool is_proved = solution->is_proved && solution->objective_count > 0;
    if (is_proved) {
        buffer_format(
            &report->text,
            "proved: the %d objective%s can be finished from wherever a player can get to\n",
            solution->objective_count, solution->objective_count == 1 ? "" : "s");
    }
    json_object_set_new(report->json, "proof",
                        json_pack("{sb si si so}", "proved", is_proved, "objectives",
                                  solution->objective_count, "positions", solution->position_count,
                                  "trusted", trusted));
}

void check_report_add_slips(CheckReport *report, const Atlas *atlas) {
    for (const Slip *slip = atlas->slips; slip != END_OF(atlas->slips, atlas->slip_count); slip++) {
        add_to(report, "warnings",
               json_pack("{ss ss ss*}", "place", slip->place, "what", slip_text(slip).text,
                         "nearest", slip->nearest));
    }
    report->warning_count += atlas->slip_count;
}

void check_report_print(const CheckReport *report, FILE *stream) {
    if (report->wants_json) {
        json_write_line(json_incref(report->json), stream);
    } else {
        fwrite(report->text.bytes, 1, report->text.size, stream);
        if (report->warning_count > 0) {
            fprintf(stream, "%d warning%s, above\n", report->warning_count,
                    report->warning_count == 1 ? "" : "s");
        }
        fprintf(stream, "%d fault%s\n", report->fault_count, report->fault_count == 1 ? "" : "s");
    }
}

// A flood of a map starts wherever the portals that other floods reach, or scripts, lead to it.
typedef struct Stop {
    Level objects;
    Starts starts;
    bool is_entered, has_new_start;
} Stop;

typedef struct Tour {
    const Atlas *atlas;
    const CheckDesc *desc;
    bool is_whole;
    Stop *stops; // by map
    Error *error;
} Tour;

static bool unpack(const Tour *tour, int map, Level *level) {
    return level_unpack(buffer_bytes(&tour->atlas->maps[map].contents), level, tour->error) &&
           check_is_possible(level, tour->desc->probe, tour->error);
}

static void add_start(Stop *stop, Vec2 at) {
    for (int i = 0; i < stop->starts.count; i++) {
        if (vec2_within(stop->starts.points[i], at, 0)) {
            return;
        }
    }
    *APPEND(stop->starts.points, stop->starts.count) = at;
    stop->is_entered = stop->has_new_start = true;
}

// NULL names the usual one: the first that has no name, or else the first of all.
static void arrive(Stop *stop, const char *arrival) {
    const LevelObject *spawn =
        level_find_object(&stop->objects, FAMILY_SPAWN, arrival ? arrival : "");
    for (int i = 0; !spawn && !arrival && i < stop->objects.object_count; i++) {
        spawn = stop->objects.objects[i].family == FAMILY_SPAWN ? &stop->objects.objects[i] : NULL;
    }
    if (spawn) {
        add_start(stop, spawn->at);
    } else if (!arrival && !stop->is_entered) {
        stop->is_entered = stop->has_new_start = true;
    }
}

static bool follow_portals(const Tour *tour, int map) {
    Stop *stop = &tour->stops[map];
    Level level = {0};
    Rooms none = {0};
    Survey survey = {0};
    bool ok = true;
    stop->has_new_start = false;
    for (int i = 0; ok && i < stop->objects.object_count; i++) {
        const LevelObject *portal = &stop->objects.objects[i];
        int target = portal->family == FAMILY_PORTAL ? atlas_portal_target(tour->atlas, map, portal)
                                                     : NO_MAP;
        if (target == NO_MAP || (target != map && !tour->is_whole)) {
            continue;
        }
        if (!survey.level && (ok = unpack(tour, map, &level))) {
            survey =
                check_flood(&level, &none, tour->desc->probe, stop->starts, tour->desc->progress);
        }
        if (ok && uses_can_reach(&survey, portal)) {
            arrive(&tour->stops[target], level_object_text(portal, "arrival"));
        }
    }
    for (int target = 0; tour->is_whole && target < tour->atlas->map_count; target++) {
        if (!tour->stops[target].is_entered && atlas_script_sends(tour->atlas, map, target)) {
            arrive(&tour->stops[target], NULL);
        }
    }
    survey_free(&survey);
    level_free(&level);
    return ok;
}

static bool explore(const Tour *tour) {
    const Atlas *atlas = tour->atlas;
    bool ok = true;
    for (int map = 0; ok && map < atlas->map_count; map++) {
        Level level;
        ok = unpack(tour, map, &level);
        tour->stops[map].objects = level_copy_objects(&level);
        level_free(&level);
    }
    if (tour->desc->has_from) {
        add_start(&tour->stops[atlas->start], tour->desc->from);
    } else {
        arrive(&tour->stops[atlas->start], NULL);
    }
    for (int map = 0; ok && map < atlas->map_count; map++) {
        if (tour->stops[map].has_new_start) {
            ok = follow_portals(tour, map);
            map = -1;
        }
    }
    return ok;
}

static bool report_map(const Tour *tour, int map, CheckReport *report) {
    if (!tour->stops[map].is_entered) {
        check_report_add_lost_map(report, tour->atlas->maps[map].name);
        return true;
    }
    Level level;
    bool ok = unpack(tour, map, &level);
    if (ok) {
        Check check;
        check_map(&check, &level, tour->stops[map].starts, tour->desc);
        ok = check_report_add_map(report, &check, tour->error);
        check_free(&check);
    }
    level_free(&level);
    return ok;
}

bool check_world(const Atlas *atlas, bool is_whole, const CheckDesc *desc, CheckReport *report,
                 Error *error) {
    Tour tour = {atlas, desc, is_whole, ALLOC(Stop, atlas->map_count), error};
    bool ok = explore(&tour) && report_map(&tour, atlas->start, report);
    for (int map = 0; map < atlas->map_count; map++) {
        ok = ok && (!is_whole || map == atlas->start || report_map(&tour, map, report));
        level_free(&tour.stops[map].objects);
        free(tour.stops[map].starts.points);
    }
    free(tour.stops);
    return ok;
}

bool check_objectives(const Atlas *atlas, const CheckDesc *desc, CheckReport *report,
                      Error *error) {
    Puzzle *puzzle = solver_begin(atlas, desc->probe);
    for (const Objective *objective = atlas->objectives;
         objective != END_OF(atlas->objectives, atlas->objective_count) && objective->done;
         objective++) {
        solver_add_objective(puzzle, objective->text, objective->map ? objective->map : "",
                             objective->done);
    }
    bool ok = true;
    for (int map = 0; ok && map < atlas->map_count; map++) {
        Level level;
        progress_tell(desc->progress, "maps proved", map, atlas->map_count);
        ok = level_unpack(buffer_bytes(&atlas->maps[map].contents), &level, error);
        if (ok && map == atlas->start) {
            solver_add_start(puzzle, map, &level, desc->has_from ? &desc->from : NULL);
        } else if (ok) {
            solver_add_map(puzzle, map, &level);
        }
        level_free(&level);
    }
    Solution solution = solver_finish(puzzle);
    check_report_add_solution(report, &solution);
    solution_free(&solution);
    return ok;
}
