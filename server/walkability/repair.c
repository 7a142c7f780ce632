#include "server/walkability/repair.h"

#include "common/base/alloc.h"
#include "server/sim/reach.h"
#include "server/walkability/standing.h"

#include <string.h>

#define DOOR_WIDTH 0.9f
#define DOOR_MARGIN 0.4f  // that a door has over a wider body
#define ENOUGH_FLOOR 1.5f // in front of a door

typedef enum Cut {
    CUT_NONE,
    CUT_DOOR,
    CUT_WHOLE,
} Cut;

typedef struct Outcome {
    Standing *standings;
    bool *usable; // by object
} Outcome;

typedef struct Repair {
    const Level *level;
    Rooms rooms;
    Walls walls;
    Tilemap map;
    Nav bodies; // for finding clear floor
    Probe probe;
    Vec2 start;
    Progress progress;
    Cut *cuts;         // by wall
    Opening *openings; // likewise
    int *order;        // the walls that have been cut, oldest first
    int cut_count;
    Outcome outcome;
} Repair;

static Outcome try_it(const Repair *repair) {
    Level trial = *repair->level;
    size_t size = (size_t)trial.width * (size_t)trial.height;
    trial.tiles = memcpy(ALLOC(uint8_t, size), trial.tiles, size);
    for (int i = 0; i < repair->walls.count; i++) {
        if (repair->cuts[i]) {
            walls_cut(&repair->walls, repair->openings[i], trial.tiles);
        }
    }
    Survey survey = survey_make(&trial, &repair->rooms, repair->probe, (Progress){0});
    survey_flood(&survey, survey_patch_near(&survey, repair->start));
    Outcome outcome = {standings_of(&survey, &repair->walls), ALLOC(bool, trial.object_count)};
    for (int i = 0; i < trial.object_count; i++) {
        outcome.usable[i] = uses_can_reach(&survey, &trial.objects[i]);
    }
    survey_free(&survey);
    free(trial.tiles);
    return outcome;
}

static void keep(Repair *repair, Outcome outcome) {
    FREE_ALL(repair->outcome.standings, repair->outcome.usable);
    repair->outcome = outcome;
}

// How many tiles of clear floor lie in front of one slice of a wall, on its worse side.
static int clear_floor(const Repair *repair, const Wall *wall, int along) {
    int most = ceil_to_int(ENOUGH_FLOOR / repair->level->tile_size);
    int depth = 0;
    while (depth < most &&
           nav_fits(&repair->bodies,
                    wall_point(&repair->walls, wall, along, wall->near - 1 - depth)) &&
           nav_fits(&repair->bodies,
                    wall_point(&repair->walls, wall, along, wall->near + wall->depth + depth))) {
        depth++;
    }
    return depth;
}

// Where there is the most clear floor, and then nearest to the middle.
static Opening place_door(const Repair *repair, const Wall *wall, int *clearance) {
    float wanted = float_max(DOOR_WIDTH, 2 * repair->probe.radius + DOOR_MARGIN);
    int width = int_min(wall->length, ceil_to_int(wanted / repair->level->tile_size - 0.01f));
    int *floors = ALLOC(int, wall->length);
    for (int i = 0; i < wall->length; i++) {
        floors[i] = clear_floor(repair, wall, wall->first + i);
    }
    int best = 0;
    int spare = wall->length - width;
    *clearance = -1;
    for (int offset = 0; offset <= spare; offset++) {
        int clear = 0;
        for (int i = offset; i < offset + width; i++) {
            clear += floors[i];
        }
        if (clear > *clearance ||
            (clear == *clearance && abs(2 * offset - spare) < abs(2 * best - spare))) {
            *clearance = clear;
            best = offset;
        }
    }
    free(floors);
    return wall_opening(&repair->walls, wall, wall->first + best, width);
}

// A wall that has been cut to no effect is not cut again: it is removed.
static void cut(Repair *repair, int number) {
    const Wall *wall = &repair->walls.all[number];
    int clearance;
    if (repair->cuts[number]++ == CUT_NONE) {
        repair->order[repair->cut_count++] = number;
        repair->openings[number] = place_door(repair, wall, &clearance);
    } else {
        repair->openings[number] = wall_opening(&repair->walls, wall, wall->first, wall->length);
    }
}

// Higher is better. An entrance goes into a hall, in the longest wall; an inner door goes where
// there is the most clear floor, and then from a hall.
static int64_t merit_of(const Repair *repair, const Wall *wall) {
    const Room *a = &repair->rooms.all[wall->rooms[0]];
    const Room *b = &repair->rooms.all[wall->rooms[1]];
    int64_t has_hall = (a->is_hall && a->zone != COMMON) || (b->is_hall && b->zone != COMMON);
    int clearance;
    place_door(repair, wall, &clearance);
    return a->zone != b->zone ? has_hall << 16 | wall->length
                              : (int64_t)clearance * (1 << 17) | has_hall << 16 | wall->length;
}

// What cutting a wall is meant to open: a number below the count of rooms, or NO_ROOM for nothing.
typedef int Purpose(const Repair *repair, const Wall *wall);

static int first_entrance(const Repair *repair, const Wall *wall) {
    int zones[] = {repair->rooms.all[wall->rooms[0]].zone, repair->rooms.all[wall->rooms[1]].zone};
    int side = zones[0] == COMMON;
    bool lacks_one =
        zones[0] != zones[1] && !repair->outcome.standings[wall->rooms[side]].zone_has_entrance;
    return lacks_one ? zones[side] - 1 : NO_ROOM;
}

static int inner_door(const Repair *repair, const Wall *wall) {
    const Standing *a = &repair->outcome.standings[wall->rooms[0]];
    const Standing *b = &repair->outcome.standings[wall->rooms[1]];
    int worse = b->grade < a->grade;
    bool helps = a->wing != b->wing || (worse ? b : a)->grade == GRADE_DIVIDED;
    return repair->rooms.all[wall->rooms[0]].zone == repair->rooms.all[wall->rooms[1]].zone &&
                   helps && (a->is_lawful || b->is_lawful) && grade_is_fault((worse ? b : a)->grade)
               ? wall->rooms[worse]
               : NO_ROOM;
}

// One for each zone in a round, since inner doors may then do the rest.
static int further_entrance(const Repair *repair, const Wall *wall) {
    const Standing *standings = repair->outcome.standings;
    int zones[] = {repair->rooms.all[wall->rooms[0]].zone, repair->rooms.all[wall->rooms[1]].zone};
    int shut = standings[wall->rooms[0]].is_lawful;
    bool helps = zones[0] != zones[1] && standings[wall->rooms[!shut]].is_lawful &&
                 !standings[wall->rooms[shut]].is_lawful;
    return helps ? zones[0] + zones[1] - 1 : NO_ROOM;
}

// Of the walls that have been cut just so far, cuts the best for each purpose. False if there is
// none.
static bool cut_round(Repair *repair, Purpose *purpose_of, Cut so_far) {
    int *chosen = ALLOC(int, repair->rooms.count); // one more than the wall
    int64_t *merits = ALLOC(int64_t, repair->rooms.count);
    for (int i = 0; i < repair->walls.count; i++) {
        const Wall *wall = &repair->walls.all[i];
        bool can = repair->cuts[i] == so_far &&
                   wall_takes_door(&repair->walls, wall, repair->probe.radius) &&
                   repair->outcome.standings[wall->rooms[0]].free > 0 &&
                   repair->outcome.standings[wall->rooms[1]].free > 0;
        int purpose = can ? purpose_of(repair, wall) : NO_ROOM;
        int64_t merit = purpose == NO_ROOM ? 0 : merit_of(repair, wall);
        if (purpose != NO_ROOM && merit > merits[purpose]) {
            merits[purpose] = merit;
            chosen[purpose] = i + 1;
        }
    }
    bool any = false;
    for (int purpose = 0; purpose < repair->rooms.count; purpose++) {
        if (chosen[purpose]) {
            cut(repair, chosen[purpose] - 1);
            any = true;
        }
    }
    FREE_ALL(chosen, merits);
    if (any) {
        progress_tell(repair->progress, "cutting", repair->cut_count, repair->rooms.count);
        keep(repair, try_it(repair));
    }
    return any;
}

static bool is_no_worse(const Repair *repair, Outcome outcome) {
    bool fine = true;
    for (int room = 0; room < repair->rooms.count; room++) {
        Grade grade = outcome.standings[room].grade;
        fine &= !grade_is_fault(grade) || grade >= repair->outcome.standings[room].grade;
    }
    for (int i = 0; i < repair->level->object_count; i++) {
        fine &= outcome.usable[i] || !repair->outcome.usable[i];
    }
    return fine;
}

// The newest go first, so that a zone keeps the entrance into its hall.
static bool prune(Repair *repair) {
    bool any = false;
    for (int i = repair->cut_count - 1; i >= 0; i--) {
        Cut *made = &repair->cuts[repair->order[i]];
        Cut was = *made;
        if (was == CUT_NONE) {
            continue;
        }
        progress_tell(repair->progress, "pruning", repair->cut_count - i, repair->cut_count);
        *made = CUT_NONE;
        Outcome outcome = try_it(repair);
        if (is_no_worse(repair, outcome)) {
            keep(repair, outcome);
            any = true;
        } else {
            *made = was;
            FREE_ALL(outcome.standings, outcome.usable);
        }
    }
    return any;
}

// With no spawn, the largest region of a plan that has no doors yet could be anyone's bedroom.
static Vec2 find_start(const Repair *repair) {
    for (int i = 0; i < repair->level->object_count; i++) {
        if (repair->level->objects[i].family == FAMILY_SPAWN) {
            return repair->level->objects[i].at;
        }
    }
    Survey survey = survey_make(repair->level, &repair->rooms, repair->probe, repair->progress);
    Patch best = {0};
    bool is_common = false;
    for (const Patch *patch = survey.patches; patch != END_OF(survey.patches, survey.patch_count);
         patch++) {
        bool common = patch->room != NO_ROOM && repair->rooms.all[patch->room].zone == COMMON;
        if (common > is_common || (common == is_common && patch->size > best.size)) {
            best = *patch;
            is_common = common;
        }
    }
    survey_free(&survey);
    return best.at;
}

static void converge(Repair *repair) {
    repair->outcome = try_it(repair);
    cut_round(repair, first_entrance, CUT_NONE);
    while (cut_round(repair, inner_door, CUT_NONE) || cut_round(repair, inner_door, CUT_DOOR) ||
           cut_round(repair, further_entrance, CUT_NONE) ||
           cut_round(repair, further_entrance, CUT_DOOR)) {
    }
    while (prune(repair)) {
    }
}

Opening *repair_find_openings(const Level *level, Probe probe, const Vec2 *from, Progress progress,
                              int *count) {
    Repair repair = {level, rooms_of(level), .probe = probe, .progress = progress};
    repair.walls = walls_find(level, &repair.rooms);
    repair.map = tilemap_make(level->width, level->height, level->tile_size, level->tiles);
    int body_count;
    Obstacle *bodies = reach_list_bodies(level, &body_count);
    repair.bodies = nav_unbaked(&repair.map, level->tile_size / 2, bodies, body_count);
    repair.cuts = ALLOC(Cut, repair.walls.count);
    repair.openings = ALLOC(Opening, repair.walls.count);
    repair.order = ALLOC(int, repair.walls.count);
    repair.start = from ? *from : find_start(&repair);
    converge(&repair);
    *count = 0;
    for (int i = 0; i < repair.walls.count; i++) {
        if (repair.cuts[i]) {
            repair.openings[(*count)++] = repair.openings[i];
        }
    }
    keep(&repair, (Outcome){0});
    nav_free(&repair.bodies);
    tilemap_free(&repair.map);
    walls_free(&repair.walls);
    rooms_free(&repair.rooms);
    FREE_ALL(bodies, repair.cuts, repair.order);
    return repair.openings;
}
