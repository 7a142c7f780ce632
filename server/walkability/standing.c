#include "server/walkability/standing.h"

#include "common/base/alloc.h"
#include "common/base/groups.h"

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
