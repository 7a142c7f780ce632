#include "server/generator/generator.h"

#include "common/base/alloc.h"
#include "server/script/script.h"
#include "server/sim/terrain.h"
#include "server/solvability/solvability.h"

#include <string.h>

#define BODY_RADIUS 0.25f
#define PROOF_STEP 0.1f

enum {
    TILES_A_UNIT = 4
};

const ScriptFile *generator_file(int index) {
#define BUILT_IN(name, lua) {name, .text = {(const uint8_t *)(lua), sizeof(lua) - 1}},
    static const ScriptFile FILES[] = {
#include "mission_files.inc"
    };
    return index < COUNT_OF(FILES) ? &FILES[index] : NULL;
}

static bool paint(json_t *stroke, Level *level, Error *error) {
    const char *word;
    json_int_t x, y, width, height;
    Tile tile = TILE_WALL;
    if (json_unpack(stroke, "[sIIII]", &word, &x, &y, &width, &height) != 0) {
        return FAIL(error, "ground, walls and scenery must be given in whole units");
    }
    bool ok = tile_read(word, &tile, error) &&
              ((x >= 0 && y >= 0 && width <= level->width - x && height <= level->height - y) ||
               FAIL(error, "something is drawn off the edge of the site"));
    for (json_int_t row = 0; ok && width > 0 && row < height; row++) {
        memset(level->tiles + (y + row) * level->width + x, (int)tile, (size_t)width);
    }
    return ok;
}

json_t *generator_lay(const Atlas *library, const json_t *terms, Level *level, Error *error) {
    json_t *made = script_call(library, MISSIONS_FOLDER "make", terms, error);
    if (!made || json_is_false(made)) {
        return made;
    }
    int width = 0;
    int height = 0;
    json_t *paints = NULL;
    json_unpack(made, "{s[ii] so}", "size", &width, &height, "paints", &paints);
    bool ok = level_set_size(level, (int64_t)TILES_A_UNIT * width, (int64_t)TILES_A_UNIT * height,
                             1.0f / (float)TILES_A_UNIT, error);
    if (ok) {
        memset(level->tiles, TILE_WALL, (size_t)level->width * (size_t)level->height);
    }
    for (size_t i = 0; ok && i < json_array_size(paints); i++) {
        ok = paint(json_array_get(paints, i), level, error);
    }
    json_decref(ok ? NULL : made);
    return ok ? made : NULL;
}

// A mission's keys are flags, so nothing else in its world bears on it.
bool generator_proves(Level *level, Error *why) {
    Atlas *alone = ALLOC(Atlas, 1);
    alone->maps = &(SourceFile){.name = level->name};
    alone->map_count = 1;
    Puzzle *puzzle = solver_begin(alone, probe_at_half_steps(BODY_RADIUS, PROOF_STEP));
    solver_add_start(puzzle, 0, level, NULL);
    Solution solution = solver_finish(puzzle);
    bool is =
        (solution.is_proved && solution.faults.count == 0) ||
        FAIL(why, "%s", solution.faults.count > 0 ? solution.faults.all[0] : "it is not proved");
    solution_free(&solution);
    free(alone);
    return is;
}
