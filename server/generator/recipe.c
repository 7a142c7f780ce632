#include "server/generator/recipe.h"

const char *const GOAL_NAMES[GOAL_COUNT] = {"any", "clear", "rescue", "seize", "hold"};
const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT] = {"easy", "normal", "hard"};
const char *const DUTY_NAMES[DUTY_COUNT] = {"guards", "patrols", "lookouts", "reserves", "bosses"};

MissionGoal recipe_goal(const Recipe *recipe) {
    return recipe->goal != GOAL_ANY ? recipe->goal
                                    : (MissionGoal)(GOAL_CLEAR + recipe->seed % (GOAL_COUNT - 1));
}
