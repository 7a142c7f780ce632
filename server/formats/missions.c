#include "server/formats/missions.h"

#include "common/base/text.h"
#include "server/generator/generator.h"
#include "server/solver/solver.h"

enum {
    MAX_ATTEMPTS = 64
};
#define BODY_RADIUS 0.25f
#define PROOF_STEP 0.1f

// A mission's keys are flags, so nothing else in its world bears on it.
static bool is_finishable(Level *level) {
    Atlas *alone = ALLOC(Atlas, 1);
    alone->maps = &(SourceFile){.name = level->name};
    alone->map_count = 1;
    Puzzle *puzzle = solver_begin(alone, probe_at_half_steps(BODY_RADIUS, PROOF_STEP));
    solver_add_start(puzzle, 0, level, NULL);
    Solution solution = solver_finish(puzzle);
    bool is = solution.is_proved && solution.faults.count == 0;
    solution_free(&solution);
    free(alone);
    return is;
}

bool mission_make(const Recipe *recipe, Level *level, Error *error) {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        Level made;
        bool is_made = generator_try(recipe, attempt, &made);
        TEXT_COPY(made.name, level->name);
        if (is_made && is_finishable(&made)) {
            *level = made;
            return true;
        }
        level_free(&made);
    }
    return FAIL(error, "none of %d attempts at the seed %u passed the proof", MAX_ATTEMPTS,
                recipe->seed);
}
