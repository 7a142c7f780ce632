// Finding where a flood starts on each map, by following the portals that it gets to, and scripts.
#include "protocol/codec/level_pack.h"
#include "server/check/check_report.h"
#include "server/walkability/uses.h"

typedef struct Stop {
    Level objects;
    Starts starts;
    bool is_entered, has_news;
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
    stop->is_entered = stop->has_news = true;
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
        stop->is_entered = stop->has_news = true;
    }
}

static bool follow_portals(const Tour *tour, int map) {
    Stop *stop = &tour->stops[map];
    Level level = {0};
    Rooms none = {0};
    Survey survey = {0};
    bool ok = true;
    stop->has_news = false;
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
        if (tour->stops[map].has_news) {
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
