#include "server/generator/generator.h"

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/generator/furniture.h"
#include "server/generator/plot.h"
#include "server/generator/storeys.h"
#include "server/solvability/solvability.h"

#include <stddef.h>
#include <string.h>

enum {
    BORDER = 2,
    APPROACH = 9, // of street before the first lot
    NARROWEST_LOT = 14,
    WIDEST_LOT = 24,
    SHORTEST_HOUSE = 9,
    WATER_WIDTH = 4,
    STOREY_GAP = 10, // so that no shot or alarm is heard on another storey
};

typedef struct District {
    Style styles[6];
    Usage grounds[3];
    int fronting; // the percentage of houses that stand right on the street
} District;

static const District DISTRICTS[] = {
    {{STYLE_HOUSE, STYLE_HOUSE, STYLE_HOUSE, STYLE_FLATS, STYLE_SHOP, STYLE_NONE},
     {USAGE_GARDEN, USAGE_GARDEN, USAGE_GARDEN},
     10},
    {{STYLE_DEPOT, STYLE_DEPOT, STYLE_OFFICES, STYLE_DEPOT, STYLE_NONE, STYLE_NONE},
     {USAGE_YARD, USAGE_YARD, USAGE_YARD},
     20},
    {{STYLE_FLATS, STYLE_OFFICES, STYLE_SHOP, STYLE_FLATS, STYLE_SHOP, STYLE_NONE},
     {USAGE_SQUARE, USAGE_SQUARE, USAGE_GARDEN},
     70},
    {{STYLE_HOUSE, STYLE_DEPOT, STYLE_OFFICES, STYLE_SHOP, STYLE_NONE, STYLE_NONE},
     {USAGE_GARDEN, USAGE_YARD, USAGE_SQUARE},
     30},
};

// One side of the street. Lots differ in depth, so the town's outline is ragged.
static void lay_row(Town *town, const District *district, int depth, Edge front) {
    int end = town->street.x + town->street.width;
    bool has_lane = false;
    for (int x = town->street.x + APPROACH + town_roll(town, 0, 5); end - x >= NARROWEST_LOT;) {
        Lot *lot = &town->lots[town->lot_count++];
        bool is_lane = !has_lane && x > town->street.x + APPROACH + 5 && town_chance(town, 40);
        int width = is_lane ? town_roll(town, 4, 6)
                            : int_min(end - x, town_roll(town, NARROWEST_LOT, WIDEST_LOT));
        int own = is_lane ? depth : depth - town_roll(town, 0, 4);
        int y = front == EDGE_SOUTH ? town->street.y - own : town->street.y + town->street.height;
        lot->plot = (Plot){x, y, width, own};
        lot->front = front;
        lot->usage = is_lane ? USAGE_STREET : district->grounds[town_roll(town, 0, 2)];
        lot->style = is_lane ? STYLE_NONE : district->styles[town_roll(town, 0, 5)];
        has_lane |= is_lane;
        x += width;
    }
}

// The largest lot, with a bias to the far end.
static Lot *choose_target(Town *town) {
    Lot *best = NULL;
    int most = 0;
    for (Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        int merit = lot->plot.width * lot->plot.height + 5 * lot->plot.x;
        if (lot->usage != USAGE_STREET && merit > most) {
            most = merit;
            best = lot;
        }
    }
    return best;
}

static void place_house(Town *town, const District *district, Lot *lot) {
    Plot plot = lot->plot;
    int setback = town_chance(town, district->fronting) ? 0 : town_roll(town, 2, 4);
    int spare = lot == town->target ? 0 : 5;
    int width = int_max(SHORTEST_HOUSE + 1, plot.width - 4 - town_roll(town, 0, spare));
    int depth =
        int_clamp(plot.height - setback - 2 - town_roll(town, 0, spare), SHORTEST_HOUSE, 15);
    int x = plot.x + 2 + town_roll(town, 0, plot.width - 4 - width);
    int y = lot->front == EDGE_NORTH ? plot.y + setback : plot.y + plot.height - setback - depth;
    lot->storeys[0].plot = (Plot){x, y, width, depth};
    lot->has_room_for_fence = setback > 0;
    lot->is_mirrored = town_chance(town, 50);
    lot->is_flipped = town_chance(town, 50);
    lot->storey_count =
        lot == town->target ? town_roll(town, 2, MAX_STOREYS) : 1 + town_chance(town, 20);
}

typedef struct LotRotation {
    bool is_reversed, is_upright;
    int length;
} LotRotation;

static Plot turned(LotRotation turn, Plot plot) {
    plot.x = turn.is_reversed ? turn.length - plot.x - plot.width : plot.x;
    return turn.is_upright ? (Plot){plot.y, plot.x, plot.height, plot.width} : plot;
}

static void turn_about(Town *town) {
    LotRotation turn = {.is_reversed = town_chance(town, 50), .length = town->width};
    turn.is_upright = town_chance(town, 40);
    town->street = turned(turn, town->street);
    town->water = turned(turn, town->water);
    town->start = plot_middle(turned(turn, plot_of_cell(town->start)));
    town->far_end = plot_middle(turned(turn, plot_of_cell(town->far_end)));
    for (Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        lot->plot = turned(turn, lot->plot);
        lot->storeys[0].plot = turned(turn, lot->storeys[0].plot);
        lot->front = turn.is_upright ? edge_turned(lot->front, 3) : lot->front;
    }
    if (turn.is_upright) {
        town->width = town->height;
        town->height = turn.length;
    }
}

static void place_upper_storeys(Town *town) {
    Cell next = {BORDER, town->height + STOREY_GAP - BORDER};
    for (Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        for (int floor = 1; floor < lot->storey_count; floor++) {
            Plot ground = lot->storeys[0].plot;
            if (next.x + ground.width + BORDER > town->width) {
                next = (Cell){BORDER, town->height + STOREY_GAP - BORDER};
            }
            lot->storeys[floor].plot = (Plot){next.x, next.y, ground.width, ground.height};
            next.x += ground.width + STOREY_GAP;
            town->height = int_max(town->height, next.y + ground.height + BORDER);
        }
    }
}

// A quay has water in place of its northern row.
static void lay_street(Town *town, const District *district) {
    bool is_quay = town_chance(town, 18);
    town->has_canal = !is_quay && town_chance(town, 22);
    int north = is_quay ? WATER_WIDTH + 3 : town_roll(town, 19, 24);
    int south = town_roll(town, 19, 24);
    int length = APPROACH + (is_quay ? town_roll(town, 58, 72) : town_roll(town, 40, 58));
    int width = town->has_canal ? WATER_WIDTH + 8 : town_roll(town, 5, 9);
    town->street = (Plot){BORDER, BORDER + north, length, width};
    town->width = length + 2 * BORDER;
    town->height = north + width + south + 2 * BORDER;
    int lane = town->street.y + (town->has_canal ? 2 : width / 2);
    town->start = (Cell){BORDER + 2, lane};
    town->far_end = (Cell){BORDER + length - 2, lane};
    if (town->has_canal) {
        town->water = (Plot){BORDER + APPROACH, town->street.y + 4, length - APPROACH, WATER_WIDTH};
    }
    if (is_quay) {
        town->water = (Plot){BORDER, BORDER, length, north};
    } else {
        lay_row(town, district, north, EDGE_SOUTH);
    }
    lay_row(town, district, south, EDGE_NORTH);
}

// Gives the town its size too. Upper storeys lie in rows below all the rest.
static void lots_lay_out(Town *town) {
    const District *district = &DISTRICTS[town_roll(town, 0, COUNT_OF(DISTRICTS) - 1)];
    lay_street(town, district);
    town->target = choose_target(town);
    town->target->style = district->styles[town_roll(town, 0, 3)];
    for (Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        if (lot->style != STYLE_NONE) {
            place_house(town, district, lot);
        }
    }
    turn_about(town);
    place_upper_storeys(town);
}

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

// All that is out of doors, on a map that is all wall.
static void grounds_lay(Town *town) {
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

// A seed has many attempts, each a different place. False if this one came to nothing. Release the
// level either way.
static bool generator_try(const Recipe *recipe, int attempt, Level *level) {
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
