#include "server/generator/town.h"

#include <assert.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *const GOAL_NAMES[GOAL_COUNT] = {"any", "clear", "rescue", "seize", "hold"};
const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT] = {"easy", "normal", "hard"};
const char *const DUTY_NAMES[DUTY_COUNT] = {"guards", "patrols", "lookouts", "reserves", "bosses"};

MissionGoal recipe_goal(const Recipe *recipe) {
    return recipe->goal != GOAL_ANY ? recipe->goal
                                    : (MissionGoal)(GOAL_CLEAR + recipe->seed % (GOAL_COUNT - 1));
}

TownLabel label_of(const char *format, ...) {
    TownLabel label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

Plot edge_outside(Plot plot, Edge edge, int along, int length) {
    return edge % 2 ? (Plot){edge == EDGE_EAST ? plot.x + plot.width : plot.x - 1, plot.y + along,
                             1, length}
                    : (Plot){plot.x + along, edge == EDGE_SOUTH ? plot.y + plot.height : plot.y - 1,
                             length, 1};
}

TileBox edge_tiles(Plot plot, Edge edge, int along, int length) {
    Plot cells = edge_outside(plot, edge, along, length);
    cells.x += edge == EDGE_WEST;
    cells.y += edge == EDGE_NORTH;
    TileBox tiles = plot_tiles(cells);
    tiles.right = edge % 2 ? tiles.left : tiles.right;
    tiles.bottom = edge % 2 ? tiles.bottom : tiles.top;
    return tiles;
}

int town_roll(Town *town, int least, int most) {
    return least + rng_below(&town->rng, int_max(most - least, 0) + 1);
}

bool town_chance(Town *town, int percent) {
    return rng_below(&town->rng, 100) < percent;
}

static void paint(Level *level, TileBox tiles, Tile tile, bool only_floor) {
    for (int y = int_max(tiles.top, 0); y <= int_min(tiles.bottom, level->height - 1); y++) {
        for (int x = int_max(tiles.left, 0); x <= int_min(tiles.right, level->width - 1); x++) {
            uint8_t *own = &level->tiles[y * level->width + x];
            *own = !only_floor || tile_is_floor(*own) ? (uint8_t)tile : *own;
        }
    }
}

void town_paint(Town *town, TileBox tiles, Tile tile) {
    paint(town->level, tiles, tile, false);
}

void town_paint_floor(Town *town, TileBox tiles, Tile tile) {
    paint(town->level, tiles, tile, true);
}

static bool is_on_map(const Town *town, Plot plot) {
    return plot.x >= 0 && plot.y >= 0 && plot.x + plot.width <= town->width &&
           plot.y + plot.height <= town->height;
}

bool town_is_floor(const Town *town, Plot plot) {
    TileBox tiles = plot_tiles(plot);
    bool is_floor = is_on_map(town, plot);
    for (int y = tiles.top; is_floor && y <= tiles.bottom; y++) {
        for (int x = tiles.left; x <= tiles.right; x++) {
            is_floor &= tile_is_floor(town->level->tiles[y * town->level->width + x]);
        }
    }
    return is_floor;
}

void town_mark(Town *town, Plot plot, CellUse use) {
    for (int y = int_max(plot.y, 0); y < int_min(plot.y + plot.height, town->height); y++) {
        for (int x = int_max(plot.x, 0); x < int_min(plot.x + plot.width, town->width); x++) {
            uint8_t *own = &town->cells[y * town->width + x];
            *own = (uint8_t)int_max(*own, (int)use);
        }
    }
}

CellUse town_most_used(const Town *town, Plot plot) {
    int most = is_on_map(town, plot) ? CELL_FREE : CELL_FILLED;
    for (int y = plot.y; most < CELL_FILLED && y < plot.y + plot.height; y++) {
        for (int x = plot.x; x < plot.x + plot.width; x++) {
            most = int_max(most, town->cells[y * town->width + x]);
        }
    }
    return (CellUse)most;
}

Vec2 town_find_footing(Town *town, Plot plot, Cell wanted) {
    Cell best = wanted;
    int least = INT_MAX;
    for (Cell cell = {.y = plot.y}; cell.y < plot.y + plot.height; cell.y++) {
        for (cell.x = plot.x; cell.x < plot.x + plot.width; cell.x++) {
            int distance = abs(cell.x - wanted.x) + abs(cell.y - wanted.y);
            if (distance < least && town_most_used(town, plot_of_cell(cell)) != CELL_FILLED &&
                town_is_floor(town, plot_of_cell(cell))) {
                least = distance;
                best = cell;
            }
        }
    }
    town->has_failed |= least == INT_MAX;
    town_mark(town, plot_of_cell(best), CELL_KEPT);
    return cell_centre(best);
}

// A town is far within every limit, so none of these can fail.
LevelObject *town_add(Level *level, const char *type, const char *name, Vec2 at) {
    LevelObject *object = level_add_object(level, type, name, at, &(Error){0});
    assert(object);
    return object;
}

LevelObject *town_add_box(Level *level, const char *type, const char *name, Box box) {
    LevelObject *object = town_add(level, type, name, box_centre(box));
    Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    level_object_shape(object, (Outline){corners, 4, 4}, &(Error){0});
    return object;
}

void town_set(LevelObject *object, const char *property, const char *value) {
    if (value) {
        level_object_set(object, property, value, &(Error){0});
    }
}

LevelObject *town_add_room(Level *level, const char *prefix, Plot plot, Usage usage) {
    static const char *const NAMES[USAGE_COUNT] = {
        "stairs", "lobby", "corridor", "living", "kitchen", "bedroom", "bath",  "office",
        "store",  "depot", "shop",     "street", "yard",    "garden",  "square"};
    LevelObject *room = town_add_box(level, "room", label_of("%s%s", prefix, NAMES[usage]).text,
                                     box_of_tiles(plot_tiles(plot), TOWN_TILE));
    town_set(room, STYLE_PROPERTY, NAMES[usage == USAGE_DEPOT ? USAGE_STORE : usage]);
    return room;
}
