// How each room and object stands once a survey has been flooded, and whether the routes join up.
#pragma once

#include "protocol/types/level.h"
#include "server/walkability/openings.h"
#include "server/walkability/survey.h"

// From worst to best. Those before GRADE_APART are faults.
typedef enum Grade {
    GRADE_LOCKED,   // none of it is reached
    GRADE_TRESPASS, // only through another private zone
    GRADE_DETOUR,   // only by leaving its zone and coming back, though a wall could join the two
    GRADE_DIVIDED,  // a tenth of it or more is not reached
    GRADE_APART,    // a detour that no opening could spare, since its zone is in pieces
    GRADE_SOUND,
} Grade;

typedef struct Standing {
    Grade grade;
    int free, reached; // samples
    int patch;         // its best, or NO_PATCH if the body fits nowhere in it
    int wing;          // rooms of a zone share this if there is a way between them inside it
    bool is_lawful;    // it is reached without trespass
    bool zone_has_entrance;
} Standing;

static inline bool grade_is_fault(Grade grade) {
    return grade < GRADE_APART;
}

// One for each room. Release with free().
Standing *standings_of(const Survey *survey, const Walls *walls);

// Whether the flood gets to where it can be used. True of one that has no use, such as a prop.
bool uses_can_reach(const Survey *survey, const LevelObject *object);

#define ROUTES_JOIN_WITHIN 0.5f

// Whether it is a route with a line to follow.
static inline bool route_has_line(const LevelObject *object) {
    return object->family == FAMILY_ROUTE && object->outline.count > 1;
}

// A route drawn as a polygon has one leg more, back to its start.
static inline int route_leg_count(const Outline *line) {
    return line->count - (line->corners == 0);
}

float route_distance(const Outline *line, Vec2 point);

// For each object: whether it is a route that is not joined to the longest part of the network.
// One that a hostile patrols need join nothing. Release with free().
bool *routes_find_strays(const Level *level);
