#include "server/walkability/standing.h"

#include "common/base/alloc.h"
#include "common/base/groups.h"
#include "common/map/raycast.h"
#include "server/sim/reach.h"
#include "server/sim/rules.h"

#include <string.h>

enum {
    OUTDOORS = -1, // the zone of floor that is in no room, which anyone may cross
    DIVIDED_PERCENT = 10
};

typedef struct Judge {
    const Survey *survey;
    Standing *standings;
    int *wings, *ways; // groups of patches: within a zone, and within it and the common rooms
    bool *is_open;     // by group of `ways`
} Judge;

static int zone_of(const Survey *survey, int patch) {
    int room = survey->patches[patch].room;
    return room == NO_ROOM ? OUTDOORS : survey->rooms->all[room].zone;
}

// Returns whether the zone touches the common rooms.
static bool group_patches(const Judge *judge, int zone) {
    const Survey *survey = judge->survey;
    groups_reset(judge->wings, survey->patch_count);
    groups_reset(judge->ways, survey->patch_count);
    for (const RoomLink *link = survey->links; link != END_OF(survey->links, survey->link_count);
         link++) {
        int a = zone_of(survey, link->a);
        int b = zone_of(survey, link->b);
        if ((a == zone || a == OUTDOORS) && (b == zone || b == OUTDOORS)) {
            groups_join(judge->wings, link->a, link->b);
        }
        if ((a == zone || a <= COMMON) && (b == zone || b <= COMMON)) {
            groups_join(judge->ways, link->a, link->b);
        }
    }
    memset(judge->is_open, 0, (size_t)survey->patch_count);
    bool *has_common = ALLOC(bool, survey->patch_count);
    for (int i = 0; i < survey->patch_count; i++) {
        const Patch *patch = &survey->patches[i];
        int way = groups_find(judge->ways, i);
        judge->is_open[way] |=
            patch->is_start || (patch->is_reached && zone_of(survey, i) == COMMON);
        has_common[way] |=
            zone_of(survey, i) == COMMON || (patch->is_start && patch->room == NO_ROOM);
    }
    bool has_entrance = false;
    for (int i = 0; i < survey->patch_count; i++) {
        has_entrance |= zone_of(survey, i) == zone && has_common[groups_find(judge->ways, i)];
    }
    free(has_common);
    return has_entrance;
}

static void tally_patch(const Judge *judge, int number) {
    const Patch *patch = &judge->survey->patches[number];
    Standing *standing = &judge->standings[patch->room];
    bool is_lawful = judge->is_open[groups_find(judge->ways, number)];
    standing->free += patch->size;
    standing->reached += patch->is_reached ? patch->size : 0;
    if (standing->patch == NO_PATCH || is_lawful > standing->is_lawful ||
        (is_lawful == standing->is_lawful &&
         patch->size > judge->survey->patches[standing->patch].size)) {
        standing->patch = number;
        standing->is_lawful = is_lawful;
        standing->wing = groups_find(judge->wings, number);
    }
}

// The wing that the others are measured from: a hall's, or else the first that is reached. For the
// common rooms it is any where a flood starts.
static bool is_home(const Judge *judge, int zone, int wing) {
    const Survey *survey = judge->survey;
    int home = NO_PATCH;
    for (int i = 0; zone == COMMON && i < survey->patch_count; i++) {
        if (survey->patches[i].is_start && zone_of(survey, i) <= COMMON) {
            home = home == wing ? home : groups_find(judge->wings, i);
        }
    }
    for (int halls = 1; halls >= 0; halls--) {
        for (int room = 0; home == NO_PATCH && room < survey->rooms->count; room++) {
            const Room *own = &survey->rooms->all[room];
            if (own->zone == zone && judge->standings[room].is_lawful && own->is_hall >= halls) {
                home = judge->standings[room].wing;
            }
        }
    }
    return home == wing;
}

static bool adjoins_another_wing(const Judge *judge, const Walls *walls, int wing, int zone) {
    for (const Wall *wall = walls->all; wall != END_OF(walls->all, walls->count); wall++) {
        const Standing *a = &judge->standings[wall->rooms[0]];
        const Standing *b = &judge->standings[wall->rooms[1]];
        if (walls->rooms->all[wall->rooms[0]].zone == zone &&
            walls->rooms->all[wall->rooms[1]].zone == zone && a->is_lawful && b->is_lawful &&
            (a->wing == wing) != (b->wing == wing) &&
            wall_takes_door(walls, wall, judge->survey->probe.radius)) {
            return true;
        }
    }
    return false;
}

static Grade grade_of(const Judge *judge, const Walls *walls, const Standing *standing, int zone) {
    if (!standing->is_lawful) {
        return standing->reached > 0 ? GRADE_TRESPASS : GRADE_LOCKED;
    }
    bool is_away = !is_home(judge, zone, standing->wing);
    if (is_away && adjoins_another_wing(judge, walls, standing->wing, zone)) {
        return GRADE_DETOUR;
    }
    bool is_divided = 100 * (int64_t)(standing->free - standing->reached) >=
                      DIVIDED_PERCENT * (int64_t)standing->free;
    return is_divided ? GRADE_DIVIDED : is_away ? GRADE_APART : GRADE_SOUND;
}

Standing *standings_of(const Survey *survey, const Walls *walls) {
    const Rooms *rooms = survey->rooms;
    Judge judge = {survey, ALLOC(Standing, rooms->count), ALLOC(int, survey->patch_count),
                   ALLOC(int, survey->patch_count), ALLOC(bool, survey->patch_count)};
    for (int room = 0; room < rooms->count; room++) {
        judge.standings[room].patch = judge.standings[room].wing = NO_PATCH;
    }
    for (int zone = 0; rooms->count > 0 && zone < rooms->zone_count; zone++) {
        bool has_entrance = group_patches(&judge, zone);
        for (int i = 0; i < survey->patch_count; i++) {
            if (zone_of(survey, i) == zone) {
                tally_patch(&judge, i);
            }
        }
        for (int room = 0; room < rooms->count; room++) {
            if (rooms->all[room].zone == zone) {
                judge.standings[room].zone_has_entrance = has_entrance;
                judge.standings[room].grade = grade_of(&judge, walls, &judge.standings[room], zone);
            }
        }
    }
    FREE_ALL(judge.wings, judge.ways, judge.is_open);
    return judge.standings;
}

static bool can_aim(const Survey *survey, const void *object, Vec2 at) {
    return reach_by_aiming(&survey->map, object, at);
}

static bool can_step(const Survey *survey, const void *object, Vec2 at) {
    return reach_by_stepping(&survey->map, object, at);
}

static bool has_lane(const Survey *survey, const void *object, Vec2 at) {
    Vec2 enemy = ((const LevelObject *)object)->at;
    return vec2_within(at, enemy, rules_default().weapon_range) &&
           raycast_clear(&survey->map, at, enemy);
}

static bool within(const Survey *survey, const LevelObject *object, float distance,
                   SampleTest *suits) {
    Vec2 margin = {distance, distance};
    return survey_any_reached(survey, vec2_sub(object->at, margin), vec2_add(object->at, margin),
                              suits, object);
}

// Each search looks close by first, where the answer nearly always is.
bool uses_can_reach(const Survey *survey, const LevelObject *object) {
    Use use = family_row(object->family)->use;
    if (use != USE_NONE) {
        SampleTest *suits = use == USE_BY_AIMING ? can_aim : can_step;
        return within(survey, object, 0.6f, suits) ||
               within(survey, object, reach_of(object), suits);
    }
    if (object->family == FAMILY_TARGET || object->family == FAMILY_HOSTILE) {
        return within(survey, object, 0.3f, has_lane) ||
               within(survey, object, rules_default().weapon_range, has_lane);
    }
    for (int i = 0; object->family == FAMILY_ROUTE && i < object->outline.count; i++) {
        if (!survey_reaches(survey, object->outline.points[i])) {
            return false;
        }
    }
    return object->family != FAMILY_SPAWN || survey_reaches(survey, object->at);
}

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
