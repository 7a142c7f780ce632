// All that a generated mission depends on.
#pragma once

#include "protocol/types/level.h"

typedef enum MissionGoal {
    GOAL_ANY, // the seed decides
    GOAL_CLEAR,
    GOAL_RESCUE,
    GOAL_SEIZE,
    GOAL_HOLD,
    GOAL_COUNT,
} MissionGoal;

typedef enum Difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT,
} Difficulty;

typedef enum Duty {
    DUTY_GUARD,   // in a room
    DUTY_PATROL,  // along the street
    DUTY_LOOKOUT, // before the door
    DUTY_RESERVE, // comes when it is called
    DUTY_BOSS,    // with whatever the mission is about
    DUTY_COUNT,
} Duty;

enum {
    MAX_SCALED_SQUADS = 8
};

extern const char *const GOAL_NAMES[GOAL_COUNT];
extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT];
extern const char *const DUTY_NAMES[DUTY_COUNT];

// It owns none of its text.
typedef struct Recipe {
    uint32_t seed;
    MissionGoal goal;
    Difficulty difficulty;
    // For each duty, hostiles' `units` with ; between, the weakest first. NULL for the usual.
    const char *rosters[DUTY_COUNT];
    const char *supplies; // a chest's `loot`; NULL for the usual
    int most_squads;      // more hostiles wait for the flags squads2, squads3 and so on, up to this
} Recipe;

// Never GOAL_ANY: seeds take the goals in turn.
MissionGoal recipe_goal(const Recipe *recipe);
