// How each room stands, once a survey has been flooded.
#pragma once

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
