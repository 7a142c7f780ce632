#include "server/walkability/routes.h"

#include "common/base/alloc.h"
#include "common/base/groups.h"

float route_distance(const Outline *line, Vec2 point) {
    float nearest = INFINITY;
    for (int i = 0; i < route_leg_count(line); i++) {
        Vec2 on_it = segment_nearest(line->points[i], line->points[(i + 1) % line->count], point);
        nearest = float_min(nearest, vec2_distance(on_it, point));
    }
    return nearest;
}

static float length_of(const Outline *line) {
    float length = 0;
    for (int i = 0; i < route_leg_count(line); i++) {
        length += vec2_distance(line->points[i], line->points[(i + 1) % line->count]);
    }
    return length;
}

static bool meet(const Outline *a, const Outline *b) {
    for (int i = 0; i < route_leg_count(a); i++) {
        for (int j = 0; j < route_leg_count(b); j++) {
            if (segments_within(a->points[i], a->points[(i + 1) % a->count], b->points[j],
                                b->points[(j + 1) % b->count], ROUTES_JOIN_WITHIN)) {
                return true;
            }
        }
    }
    return false;
}

// Release with free().
static int *list_streets(const Level *level, int *count) {
    bool *is_patrol = ALLOC(bool, level->object_count);
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        const char *name =
            object->family == FAMILY_HOSTILE ? level_object_text(object, "route") : NULL;
        const LevelObject *patrol = name ? level_find_object(level, FAMILY_ROUTE, name) : NULL;
        if (patrol) {
            is_patrol[patrol - level->objects] = true;
        }
    }
    int *streets = ALLOC(int, level->object_count);
    for (int i = 0; i < level->object_count; i++) {
        if (route_has_line(&level->objects[i]) && !is_patrol[i]) {
            streets[(*count)++] = i;
        }
    }
    free(is_patrol);
    return streets;
}

bool *routes_find_strays(const Level *level) {
    int count = 0;
    int *streets = list_streets(level, &count);
    int *parts = ALLOC(int, count);
    groups_reset(parts, count);
    for (int a = 0; a < count; a++) {
        for (int b = 0; b < a; b++) {
            if (groups_find(parts, a) != groups_find(parts, b) &&
                meet(&level->objects[streets[a]].outline, &level->objects[streets[b]].outline)) {
                groups_join(parts, a, b);
            }
        }
    }
    float *lengths = ALLOC(float, count);
    int longest = 0;
    for (int i = 0; i < count; i++) {
        int part = groups_find(parts, i);
        lengths[part] += length_of(&level->objects[streets[i]].outline);
        longest = lengths[part] > lengths[longest] ? part : longest;
    }
    bool *strays = ALLOC(bool, level->object_count);
    for (int i = 0; i < count; i++) {
        strays[streets[i]] = groups_find(parts, i) != longest;
    }
    FREE_ALL(streets, parts, lengths);
    return strays;
}
