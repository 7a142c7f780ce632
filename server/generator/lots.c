// It is planned with the street running east from the start, and then turned about.
#include "server/generator/lots.h"

#include <stddef.h>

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

void lots_lay_out(Town *town) {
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
