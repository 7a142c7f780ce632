#include "server/apps/map_generate.h"

#include "common/base/text.h"
#include "common/os/options.h"
#include "server/formats/mission_file.h"
#include "server/formats/missions.h"

#include <stdio.h>

static bool read_recipe(const MapJob *job, Recipe *recipe, Error *error) {
    int goal = text_find(job->goal, GOAL_NAMES, GOAL_COUNT);
    int difficulty = text_find(job->difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    if (goal < 0) {
        return FAIL(error, "--goal is '%.40s'; it must be clear, rescue, seize, hold or any",
                    job->goal);
    }
    if (difficulty < 0) {
        return FAIL(error, "--difficulty is '%.40s'; it must be easy, normal or hard",
                    job->difficulty);
    }
    *recipe =
        (Recipe){(uint32_t)job->seed, (MissionGoal)goal, (Difficulty)difficulty, .most_squads = 1};
    return true;
}

int generate_world(const MapJob *job) {
    Recipe recipe;
    Error error;
    if (!read_recipe(job, &recipe, &error)) {
        return log_exit(&job->log, &error, EXIT_BAD_INPUT);
    }
    char about[64];
    snprintf(about, sizeof about, "seed %u, %s, %s", recipe.seed, GOAL_NAMES[recipe_goal(&recipe)],
             DIFFICULTY_NAMES[recipe.difficulty]);
    Level level = {.name = "mission"};
    int status = !mission_make(&recipe, &level, &error) ? log_exit(&job->log, &error, EXIT_FAILED)
                 : !mission_save(&level, about, job->path, &error)
                     ? log_exit(&job->log, &error, EXIT_BAD_INPUT)
                     : EXIT_OK;
    if (status == EXIT_OK) {
        printf("%s: %s\n", job->path, about);
    }
    level_free(&level);
    return status;
}
