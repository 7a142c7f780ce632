// Giving a world to the solver, one map at a time.
#include "protocol/codec/level_pack.h"
#include "server/check/check_report.h"

bool check_objectives(const Atlas *atlas, const CheckDesc *desc, CheckReport *report,
                      Error *error) {
    Puzzle *puzzle = solver_begin(atlas, desc->probe);
    for (const Objective *objective = atlas->objectives;
         objective != END_OF(atlas->objectives, atlas->objective_count) && objective->done;
         objective++) {
        solver_add_objective(puzzle, objective->text, objective->map ? objective->map : "",
                             objective->done);
    }
    bool ok = true;
    for (int map = 0; ok && map < atlas->map_count; map++) {
        Level level;
        progress_tell(desc->progress, "maps proved", map, atlas->map_count);
        ok = level_unpack(buffer_bytes(&atlas->maps[map].contents), &level, error);
        if (ok && map == atlas->start) {
            solver_add_start(puzzle, map, &level, desc->has_from ? &desc->from : NULL);
        } else if (ok) {
            solver_add_map(puzzle, map, &level);
        }
        level_free(&level);
    }
    Solution solution = solver_finish(puzzle);
    check_report_add_solution(report, &solution);
    solution_free(&solution);
    return ok;
}
