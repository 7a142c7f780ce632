#include "server/check/check.h"

#include "common/base/text.h"
#include "server/sim/reach.h"

#include <stdio.h>

#define HUNDREDTH 0.01f

typedef struct Checking {
    Check *check;
    const Level *level;
    Starts starts;
    const CheckDesc *desc;
} Checking;

bool check_is_possible(const Level *level, Probe probe, Error *error) {
    return survey_is_possible(level, probe) ||
           FAIL(error, "%s would take over the limit of %d samples; give a larger --step",
                level->name, MAX_SAMPLES);
}

Survey check_flood(const Level *level, const Rooms *rooms, Probe probe, Starts starts,
                   Progress progress) {
    Survey survey = survey_make(level, rooms, probe, progress);
    for (int i = 0; i < starts.count; i++) {
        survey_flood(&survey, survey_patch_near(&survey, starts.points[i]));
    }
    if (starts.count == 0) {
        survey_flood(&survey, vec2_is_zero(level->start)
                                  ? survey_largest_region(&survey)
                                  : survey_patch_near(&survey, level->start));
    }
    return survey;
}

ObjectKey check_name_of(const Level *level, const LevelObject *object) {
    ObjectKey name = level_object_key(level, object);
    if (object->name[0] && (object->family == FAMILY_ROOM || object->family == FAMILY_ROUTE)) {
        TEXT_COPY(name.text, object->name);
    }
    return name;
}

static Remark *add_remark(const Checking *checking, Topic topic, int index, const char *what) {
    Check *check = checking->check;
    const LevelObject *object =
        topic == TOPIC_ROOM ? check->rooms.all[index].object : &checking->level->objects[index];
    Remark *remark = APPEND(check->remarks, check->remark_count);
    *remark = (Remark){topic, index, object->at, .name = check_name_of(checking->level, object)};
    TEXT_COPY(remark->what, what);
    return remark;
}

// NULL if all of it is reached.
static const Patch *largest_unreached(const Survey *survey, int room) {
    const Patch *largest = NULL;
    for (const Patch *patch = survey->patches;
         patch != END_OF(survey->patches, survey->patch_count); patch++) {
        if (patch->room == room && !patch->is_reached &&
            (!largest || patch->size > largest->size)) {
            largest = patch;
        }
    }
    return largest;
}

static const char *words_for(const Room *room, const Standing *standing) {
    static const char *const WORDS[] = {
        [GRADE_LOCKED] = "the room is locked",
        [GRADE_TRESPASS] = "its zone has an entrance, but from there it is cut off: the only way "
                           "in is through another private zone",
        [GRADE_DETOUR] = "it is cut off from the rest of its zone: the only way is out and back in "
                         "by another door",
        [GRADE_APART] = "the only way to it is out of its zone and back in, since the zone's rooms "
                        "do not adjoin",
    };
    if (standing->free == 0) {
        return "the body fits nowhere in the room";
    }
    if (room->zone == COMMON || standing->grade > GRADE_TRESPASS) {
        return WORDS[standing->grade];
    }
    if (standing->zone_has_entrance) {
        return standing->grade == GRADE_LOCKED
                   ? "the room is locked, though its zone has an entrance"
                   : WORDS[standing->grade];
    }
    return standing->grade == GRADE_LOCKED
               ? "the room is locked, and its zone has no entrance"
               : "its zone has no entrance: the only way in is through another private zone";
}

static void remark_on_room(const Checking *checking, int room) {
    const Check *check = checking->check;
    const Standing *standing = &check->standings[room];
    const Room *own = &check->rooms.all[room];
    if (own->object->outline.corners == 0) {
        add_remark(checking, TOPIC_ROOM, room, "the room has no area, so it is not checked");
        return;
    }
    const char *words = standing->grade == GRADE_SOUND ? NULL : words_for(own, standing);
    if (words) {
        Remark *remark = add_remark(checking, TOPIC_ROOM, room, words);
        remark->is_fault = grade_is_fault(standing->grade);
        remark->is_unreachable = remark->has_widest = standing->grade <= GRADE_TRESPASS;
    }
    if (standing->reached > 0 && standing->reached < standing->free) {
        Remark *remark = add_remark(checking, TOPIC_ROOM, room, "");
        remark->topic = TOPIC_FLOOR;
        remark->at = largest_unreached(&check->survey, room)->at;
        remark->is_fault = standing->grade == GRADE_DIVIDED;
        remark->has_widest = true;
        snprintf(remark->what, sizeof remark->what,
                 "the room is partly cut off: %d of its %d samples are not reached",
                 standing->free - standing->reached, standing->free);
    }
}

static void remark_on_objects(const Checking *checking) {
    const Level *level = checking->level;
    const Survey *survey = &checking->check->survey;
    int body_count;
    Obstacle *bodies = reach_list_bodies(level, &body_count);
    Nav nav = nav_unbaked(&survey->map, survey->probe.radius, bodies, body_count);
    bool *strays = routes_find_strays(level);
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (!uses_can_reach(survey, object)) {
            Remark *remark = add_remark(checking, TOPIC_OBJECT, i, "it cannot be reached");
            remark->is_fault = remark->is_unreachable = remark->has_widest = true;
        } else if (object->family == FAMILY_SPAWN && !nav_fits(&nav, object->at)) {
            add_remark(checking, TOPIC_OBJECT, i, "a body does not fit there")->is_fault =
                object->name[0];
        }
        if (strays[i]) {
            add_remark(checking, TOPIC_ROUTE, i, "the route is not joined to the main network")
                ->is_fault = true;
        }
    }
    nav_free(&nav);
    FREE_ALL(bodies, strays);
}

static void remark_on_open_floor(const Checking *checking) {
    Check *check = checking->check;
    const Patch *patch = largest_unreached(&check->survey, NO_ROOM);
    if (patch || check->survey.reached == 0) {
        Remark *remark = APPEND(check->remarks, check->remark_count);
        *remark = (Remark){TOPIC_FLOOR, .at = patch ? patch->at : vec2(0, 0), .name = {"floor"},
                           .is_fault = check->survey.reached == 0,
                           .has_widest = check->survey.reached > 0};
        snprintf(remark->what, sizeof remark->what,
                 remark->is_fault ? "the body fits nowhere near the start"
                                  : "the largest part that is not reached has %d samples",
                 patch ? patch->size : 0);
    }
}

static void remark_on_margins(const Checking *checking, Probe finer) {
    static const char *const WORDS[] = {
        "a gap on the way is marginal: at half the step, it fails",
        "a gap on the way is marginal: at half the step, it passes"};
    const Check *check = checking->check;
    Survey survey = check_flood(checking->level, &check->rooms, finer, checking->starts,
                                checking->desc->progress);
    Standing *standings = standings_of(&survey, &check->walls);
    for (int room = 0; room < check->rooms.count; room++) {
        bool fails = grade_is_fault(check->standings[room].grade);
        if (fails != grade_is_fault(standings[room].grade)) {
            add_remark(checking, TOPIC_ROOM, room, WORDS[fails]);
        }
    }
    for (int i = 0; i < checking->level->object_count; i++) {
        bool fails = !uses_can_reach(&check->survey, &checking->level->objects[i]);
        if (fails == uses_can_reach(&survey, &checking->level->objects[i])) {
            add_remark(checking, TOPIC_OBJECT, i, WORDS[fails]);
        }
    }
    free(standings);
    survey_free(&survey);
}

static bool gets_there(const Survey *survey, const Standing *standings, const Remark *remark) {
    if (remark->topic == TOPIC_FLOOR) {
        return survey_reaches(survey, remark->at);
    }
    return remark->topic == TOPIC_ROOM
               ? standings[remark->index].is_lawful
               : uses_can_reach(survey, &survey->level->objects[remark->index]);
}

// Radii in hundredths: one that is known to get there, and one that is known not to.
typedef struct Bracket {
    int passes, fails;
} Bracket;

static void try_radius(const Checking *checking, Probe probe, int radius, Bracket *brackets) {
    const Check *check = checking->check;
    probe.radius = (float)radius * HUNDREDTH;
    Survey survey = check_flood(checking->level, &check->rooms, probe, checking->starts,
                                checking->desc->progress);
    Standing *standings = standings_of(&survey, &check->walls);
    for (int i = 0; i < check->remark_count; i++) {
        if (brackets[i].passes < radius && radius < brackets[i].fails) {
            *(gets_there(&survey, standings, &check->remarks[i]) ? &brackets[i].passes
                                                                 : &brackets[i].fails) = radius;
        }
    }
    free(standings);
    survey_free(&survey);
}

// One bisection serves every remark. These samples fall on tiles' edges and centres, which is where
// the middle of any gap between tiles is.
static void find_widest(const Checking *checking, float step) {
    const Check *check = checking->check;
    int least =
        ceil_to_int((step / 2 + 2 * COLLIDE_GRAZE) / HUNDREDTH); // or it could cross a ledge
    Bracket *brackets = ALLOC(Bracket, check->remark_count);
    for (int i = 0; i < check->remark_count; i++) {
        brackets[i].fails = check->remarks[i].has_widest
                                ? round_to_int(check->survey.probe.radius / HUNDREDTH) + 1
                                : 0;
    }
    for (int i = 0; i < check->remark_count; i++) {
        for (const Bracket *own = &brackets[i]; own->fails > int_max(least, own->passes + 1);) {
            try_radius(checking, (Probe){.step = step},
                       own->passes ? (own->passes + own->fails) / 2 : least, brackets);
        }
        check->remarks[i].widest = (float)brackets[i].passes * HUNDREDTH;
    }
    free(brackets);
}

void check_map(Check *check, const Level *level, Starts starts, const CheckDesc *desc) {
    *check = (Check){.rooms = rooms_of(level)};
    check->walls = walls_find(level, &check->rooms);
    check->survey = check_flood(level, &check->rooms, desc->probe, starts, desc->progress);
    check->standings = standings_of(&check->survey, &check->walls);
    Vec2 found = {0, 0}; // so that every other flood starts where this one did
    for (int i = 0; starts.count == 0 && i < check->survey.patch_count; i++) {
        found = check->survey.patches[i].is_start ? check->survey.patches[i].at : found;
    }
    Checking checking = {check, level, starts.count ? starts : (Starts){&found, 1}, desc};
    for (int room = 0; room < check->rooms.count; room++) {
        remark_on_room(&checking, room);
    }
    remark_on_objects(&checking);
    remark_on_open_floor(&checking);
    Probe finer = probe_at_half_steps(desc->probe.radius, desc->probe.step / 2);
    bool can_refine = survey_is_possible(level, finer);
    if (can_refine) {
        remark_on_margins(&checking, finer);
    }
    find_widest(&checking, can_refine ? finer.step : desc->probe.step);
}

void check_free(Check *check) {
    survey_free(&check->survey);
    walls_free(&check->walls);
    rooms_free(&check->rooms);
    FREE_ALL(check->standings, check->remarks);
}
