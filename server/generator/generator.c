#include "server/generator/generator.h"

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/generator/furniture.h"
#include "server/generator/lots.h"
#include "server/generator/plot.h"
#include "server/generator/storeys.h"
#include "server/solvability/solver.h"

#include <string.h>

enum {
    GATE_WIDTH = 3,
    BRIDGE_WIDTH = 3
};

static void lay_water(Town *town) {
    Plot water = town->water;
    town_paint(town, plot_tiles(water), TILE_LOW);
    bool is_wide = water.width > water.height;
    int length = is_wide ? water.width : water.height;
    for (int along = town_roll(town, 6, 10); town->has_canal && along + BRIDGE_WIDTH + 5 < length;
         along += town_roll(town, 12, 17)) {
        Plot bridge = is_wide ? (Plot){water.x + along, water.y, BRIDGE_WIDTH, water.height}
                              : (Plot){water.x, water.y + along, water.width, BRIDGE_WIDTH};
        town_paint(town, plot_tiles(bridge), TILE_EMPTY);
        town_mark(town, plot_grown(bridge, 1), CELL_KEPT);
    }
}

// A gate to the street, and a gap in each side. A neighbour's fence may close those.
static void fence_in(Town *town, const Lot *lot) {
    Tile tile = town_chance(town, lot->usage == USAGE_YARD ? 55 : 15) ? TILE_WALL : TILE_LOW;
    for (int quarter = -1; quarter <= 1; quarter++) {
        Edge edge = edge_turned(lot->front, EDGE_COUNT + quarter);
        int length = edge_length(lot->plot, edge);
        int gate = town_roll(town, 3, length - GATE_WIDTH - 3);
        town_paint_floor(town, edge_tiles(lot->plot, edge, 0, gate), tile);
        town_paint_floor(
            town, edge_tiles(lot->plot, edge, gate + GATE_WIDTH, length - gate - GATE_WIDTH), tile);
        town_mark(town, plot_grown(edge_outside(lot->plot, edge, gate, GATE_WIDTH), 1), CELL_KEPT);
    }
}

static void dig_pond(Town *town, const Lot *lot) {
    Plot pond = {.width = town_roll(town, 4, 6)};
    pond.height = town_roll(town, 4, 6);
    pond.x = lot->plot.x + town_roll(town, 4, lot->plot.width - pond.width - 4);
    pond.y = lot->plot.y + town_roll(town, 4, lot->plot.height - pond.height - 4);
    town_paint(town, plot_tiles(pond), TILE_LOW);
}

void grounds_lay(Town *town) {
    town_paint(town, plot_tiles(town->street), TILE_EMPTY);
    town_add_room(town->level, "", town->street, USAGE_STREET);
    for (int i = 0; i < town->lot_count; i++) {
        const Lot *lot = &town->lots[i];
        town_paint(town, plot_tiles(lot->plot), TILE_EMPTY);
        town_add_room(town->level, label_of("%c ", 'A' + i).text, lot->plot, lot->usage);
    }
    lay_water(town);
    for (const Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        bool is_open = lot->style == STYLE_NONE && lot->usage != USAGE_STREET;
        if ((is_open || lot->has_room_for_fence) && lot->usage != USAGE_SQUARE &&
            town_chance(town, 75)) {
            fence_in(town, lot);
        }
        if (is_open && lot->usage != USAGE_YARD && town_chance(town, 65)) {
            dig_pond(town, lot);
        }
    }
    town_mark(town, plot_grown(plot_of_cell(town->start), 3), CELL_KEPT);
}

bool generator_try(const Recipe *recipe, int attempt, Level *level) {
    Town *town = ALLOC(Town, 1);
    *level = (Level){0};
    town->recipe = recipe;
    town->level = level;
    town->rng = (Rng){(uint64_t)attempt << 32 | recipe->seed};
    lots_lay_out(town);
    town->cells = ALLOC(uint8_t, town->width * town->height);
    level_set_size(level, TILES_A_CELL * town->width, TILES_A_CELL * town->height, TOWN_TILE,
                   &(Error){0});
    memset(level->tiles, TILE_WALL, (size_t)level->width * (size_t)level->height);
    town_add(level, "spawn", "", cell_centre(town->start));
    grounds_lay(town);
    for (int i = 0; i < town->lot_count; i++) {
        storeys_build(town, &town->lots[i]);
    }
    if (!town->has_failed) {
        plot_write(town);
        furniture_place(town);
    }
    bool is_made = !town->has_failed;
    FREE_ALL(town->cells, town);
    return is_made;
}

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
