#include "server/check/check_report.h"

#include "common/base/text.h"
#include "common/map/collide.h"
#include "common/os/file.h"
#include "protocol/codec/json_form.h"
#include "server/formats/world/slips.h"

#include <stdarg.h>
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

PRINTF_LIKE(2) static void say(CheckReport *report, const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_append(&report->text, line, strlen(line));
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
    say(report, "  %s: %s", remark->is_fault ? "fault" : "note", remark->name.text);
    say(report, room ? " (%s)" : "%s", room ? room->zone_name : "");
    say(report, " at %g, %g: %s", remark->at.x, remark->at.y, remark->what);
    if (remark->widest > check->survey.probe.radius - COLLIDE_GRAZE) {
        say(report, "; the gap is marginal: the body just fits, between the samples");
    } else if (remark->widest > 0) {
        say(report, "; a smaller body would get there, up to radius %g", remark->widest);
    } else if (remark->has_widest) {
        say(report, "; no body would get there");
    }
    say(report, "\n");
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
                   json_pack("{ss ss sf ss}", "name", check_room_name(check, i).text, "zone",
                             check->rooms.all[i].zone_name, "share",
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
            buffer_append(&report->text, row, (size_t)survey->lattice.width);
            say(report, "\n");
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
    Bitmap image = check_draw_picture(check);
    bool ok = path_format(&path, error, "%.*s%s%s%s", stem, given, is_first ? "" : "-",
                          is_first ? "" : check->survey.level->name, given + stem) &&
              bitmap_save(&image, path.text, error);
    free(image.rgba);
    return ok;
}

bool check_report_add_map(CheckReport *report, const Check *check, Error *error) {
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
    say(report,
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
    say(report, "fault: ");
    buffer_append(&report->text, what, strlen(what));
    say(report, "\n");
    add_to(report, "faults", json_pack("{ss}", "what", what));
    report->fault_count++;
}

void check_report_add_lost_map(CheckReport *report, const char *name) {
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

void check_report_add_solution(CheckReport *report, const Solution *solution) {
    json_t *trusted = json_array();
    for (int i = 0; i < solution->trusted.count; i++) {
        say(report, "taken on trust: %.1900s\n", solution->trusted.all[i]);
        json_array_append_new(trusted, json_string(solution->trusted.all[i]));
    }
    for (int i = 0; i < solution->notes.count; i++) {
        say(report, "note: %.1900s\n", solution->notes.all[i]);
        add_to(report, "notes", json_pack("{ss}", "what", solution->notes.all[i]));
    }
    for (int i = 0; i < solution->faults.count; i++) {
        add_world_fault(report, solution->faults.all[i]);
    }
    bool is_proved = solution->is_proved && solution->objective_count > 0;
    if (is_proved) {
        say(report,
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
