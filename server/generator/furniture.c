#include "server/generator/furniture.h"

// The window tells what a prop is by its size.
#define POT 0.3f
#define TABLE 0.4f
#define TREE 0.5f

typedef struct Furnishing {
    int cells_a_try;
    int crate_percent;   // the rest are props
    int longest, widest; // of a stack of crates
    float prop;
} Furnishing;

static const Furnishing FURNISHINGS[USAGE_COUNT] = {
    [USAGE_LOBBY] = {10, 0, 1, 1, POT},     [USAGE_LIVING] = {5, 40, 2, 1, TABLE},
    [USAGE_KITCHEN] = {4, 60, 2, 1, TABLE}, [USAGE_BEDROOM] = {5, 60, 2, 1, POT},
    [USAGE_BATH] = {8, 40, 1, 1, POT},      [USAGE_OFFICE] = {4, 40, 2, 1, TABLE},
    [USAGE_STORE] = {3, 75, 2, 1, POT},     [USAGE_DEPOT] = {5, 85, 3, 2, POT},
    [USAGE_SHOP] = {5, 70, 2, 1, TABLE},    [USAGE_STREET] = {14, 70, 2, 2, POT},
    [USAGE_YARD] = {7, 80, 3, 2, POT},      [USAGE_GARDEN] = {12, 8, 1, 1, TREE},
    [USAGE_SQUARE] = {18, 30, 2, 1, TABLE},
};

static bool has_room(const Town *town, Plot piece) {
    return town_most_used(town, piece) == CELL_FREE &&
           town_most_used(town, plot_grown(piece, 1)) != CELL_FILLED;
}

static Vec2 nook_in(Plot room, Cell cell) {
    Vec2 off_the_walls = {cell.x == room.x ? TOWN_TILE / 2 : 0,
                          cell.y == room.y ? TOWN_TILE / 2 : 0};
    return vec2_add(cell_centre(cell), off_the_walls);
}

Vec2 furniture_find_nook(Town *town, Plot room) {
    Cell best = plot_middle(room);
    int most = -1;
    for (Cell cell = {.y = room.y}; cell.y < room.y + room.height; cell.y++) {
        for (cell.x = room.x; cell.x < room.x + room.width; cell.x++) {
            Plot own = plot_of_cell(cell);
            bool is_by_a_wall = !plot_holds(plot_grown(room, -1), cell);
            int merit = town_roll(town, 0, 9) + 10 * is_by_a_wall +
                        20 * (town_most_used(town, plot_grown(own, 1)) == CELL_FREE) +
                        40 * has_room(town, own);
            best = merit > most ? cell : best;
            most = int_max(most, merit);
        }
    }
    town_mark(town, plot_of_cell(best), CELL_FILLED);
    return nook_in(room, best);
}

static bool is_in_a_house(const Town *town, Plot piece) {
    bool is = false;
    for (const Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        is |= lot->storey_count > 0 && plot_holds(lot->storeys[0].plot, plot_middle(piece));
    }
    return is;
}

static void try_piece(Town *town, Plot plot, Usage usage) {
    const Furnishing *furnishing = &FURNISHINGS[usage];
    bool is_crate = town_chance(town, furnishing->crate_percent);
    int length = is_crate ? town_roll(town, 1, furnishing->longest) : 1;
    int width = is_crate ? town_roll(town, 1, furnishing->widest) : 1;
    width = length > 2 ? 2 : width; // or it would be drawn as a fence
    Plot piece = town_chance(town, 50) ? (Plot){0, 0, length, width} : (Plot){0, 0, width, length};
    piece.x = plot.x + town_roll(town, 0, plot.width - piece.width);
    piece.y = plot.y + town_roll(town, 0, plot.height - piece.height);
    bool is_outdoors = usage >= USAGE_STREET;
    if (!has_room(town, piece) || (is_outdoors && (!town_is_floor(town, plot_grown(piece, 1)) ||
                                                   is_in_a_house(town, piece)))) {
        return;
    }
    town_mark(town, piece, CELL_FILLED);
    if (is_crate) {
        town_paint_floor(town, plot_tiles(piece), TILE_LOW);
    } else {
        LevelObject *prop = town_add(town->level, "prop", "", nook_in(plot, plot_middle(piece)));
        prop->radius = furnishing->prop;
    }
}

static void furnish(Town *town, Plot plot, Usage usage) {
    int cells_a_try = FURNISHINGS[usage].cells_a_try;
    for (int i = 0; cells_a_try > 0 && i < plot.width * plot.height / cells_a_try; i++) {
        try_piece(town, plot, usage);
    }
}

void furniture_place(Town *town) {
    for (const Lot *lot = town->lots; lot < town->lots + town->lot_count; lot++) {
        for (const Storey *storey = lot->storeys; storey < lot->storeys + lot->storey_count;
             storey++) {
            for (int i = 0; i < storey->room_count; i++) {
                furnish(town, storey->rooms[i].plot, storey->rooms[i].usage);
            }
        }
        furnish(town, lot->plot, lot->usage);
    }
    furnish(town, town->street, USAGE_STREET);
}
