// A plan is drawn with its length along x and its stairs at the top left, and then put in place.
#include "server/generator/floor_plan.h"

enum {
    NARROWEST = 4, // a room in which a squad can still fan out
    STAIRWELL_LENGTH = 5,
    CORRIDOR_WIDTH = 2,
};

typedef struct PlanDraft {
    Town *town;
    Storey *storey;
    const Usage *usages; // that rooms take in turn
    int usage_count, next_usage;
    int flat;
} PlanDraft;

static void add(PlanDraft *drawing, Plot plot, Usage usage) {
    drawing->storey->rooms[drawing->storey->room_count++] =
        (Chamber){plot, usage, .flat = drawing->flat};
}

// Cuts it across its length until no side is over `longest`, or nearly.
static void divide(PlanDraft *drawing, Plot whole, int longest) {
    Plot pieces[MAX_CHAMBERS] = {whole};
    for (int count = 1; count > 0;) {
        Plot plot = pieces[--count];
        bool is_wide = plot.width >= plot.height;
        int length = is_wide ? plot.width : plot.height;
        if (length < 2 * NARROWEST || length <= longest + town_roll(drawing->town, -1, 1)) {
            add(drawing, plot, drawing->usages[drawing->next_usage++ % drawing->usage_count]);
            continue;
        }
        int cut = town_roll(drawing->town, NARROWEST, length - NARROWEST);
        pieces[count++] = is_wide ? (Plot){plot.x + cut, plot.y, plot.width - cut, plot.height}
                                  : (Plot){plot.x, plot.y + cut, plot.width, plot.height - cut};
        pieces[count++] =
            (Plot){plot.x, plot.y, is_wide ? cut : plot.width, is_wide ? plot.height : cut};
    }
}

static void draw_flats(PlanDraft *drawing, Plot row) {
    while (row.width > 0) {
        int width = row.width < 16 ? row.width : town_roll(drawing->town, 8, row.width - 8);
        drawing->flat++;
        divide(drawing, (Plot){row.x, row.y, width, row.height}, 6);
        row.x += width;
        row.width -= width;
    }
}

// With rooms on both sides if there is the depth.
static void draw_corridor(PlanDraft *drawing, Plot plot, bool has_flats) {
    int spare = plot.height - CORRIDOR_WIDTH;
    int near = spare < 2 * NARROWEST ? 0 : town_roll(drawing->town, NARROWEST, spare - NARROWEST);
    add(drawing, (Plot){plot.x, near, plot.width, CORRIDOR_WIDTH}, USAGE_CORRIDOR);
    Plot rows[] = {{plot.x, near + CORRIDOR_WIDTH, plot.width, spare - near},
                   {plot.x, 0, plot.width, near}};
    for (int i = 0; i < 1 + (near > 0); i++) {
        if (has_flats) {
            draw_flats(drawing, rows[i]);
        } else {
            divide(drawing, rows[i], 7);
        }
    }
}

// One large room, with small ones behind it if there is the length.
static void draw_hall(PlanDraft *drawing, Plot plot, Usage usage, int longest) {
    int back = plot.width < 11 ? 0 : int_max(NARROWEST, plot.width - longest);
    add(drawing, (Plot){plot.x, 0, plot.width - back, plot.height}, usage);
    if (back > 0) {
        divide(drawing, (Plot){plot.x + plot.width - back, 0, back, plot.height}, 7);
    }
}

static void put_in_place(const Lot *lot, Storey *storey, Plot whole) {
    bool is_upright = storey->plot.width != whole.width;
    for (Chamber *room = storey->rooms; room < storey->rooms + storey->room_count; room++) {
        Plot plot = room->plot;
        plot.x = lot->is_mirrored ? whole.width - plot.x - plot.width : plot.x;
        plot.y = lot->is_flipped ? whole.height - plot.y - plot.height : plot.y;
        plot = is_upright ? (Plot){plot.y, plot.x, plot.height, plot.width} : plot;
        room->plot =
            (Plot){storey->plot.x + plot.x, storey->plot.y + plot.y, plot.width, plot.height};
    }
}

static PlanDraft begin(Town *town, Lot *lot, int floor) {
    static const Usage HOME[] = {USAGE_LIVING, USAGE_KITCHEN, USAGE_BEDROOM, USAGE_LIVING,
                                 USAGE_BATH};
    static const Usage UPSTAIRS[] = {USAGE_BEDROOM, USAGE_BATH, USAGE_BEDROOM, USAGE_LIVING,
                                     USAGE_OFFICE};
    static const Usage WORK[] = {USAGE_OFFICE, USAGE_STORE, USAGE_OFFICE, USAGE_KITCHEN,
                                 USAGE_OFFICE};
    bool is_work = lot->style == STYLE_OFFICES || lot->style == STYLE_DEPOT ||
                   (lot->style == STYLE_SHOP && floor == 0);
    bool is_upstairs = lot->style == STYLE_HOUSE && floor > 0;
    return (PlanDraft){town, &lot->storeys[floor],
                       is_work       ? WORK
                       : is_upstairs ? UPSTAIRS
                                     : HOME,
                       .usage_count = COUNT_OF(HOME)};
}

void floor_plan_draw(Town *town, Lot *lot, int floor) {
    PlanDraft drawing = begin(town, lot, floor);
    Storey *storey = drawing.storey;
    Plot whole = {0, 0, int_max(storey->plot.width, storey->plot.height),
                  int_min(storey->plot.width, storey->plot.height)};
    Plot rest = {NARROWEST, 0, whole.width - NARROWEST, whole.height};
    add(&drawing, (Plot){0, 0, NARROWEST, STAIRWELL_LENGTH},
        lot->storey_count > 1 ? USAGE_STAIRS : USAGE_LOBBY);
    divide(&drawing, (Plot){0, STAIRWELL_LENGTH, NARROWEST, whole.height - STAIRWELL_LENGTH}, 8);
    if (lot->style == STYLE_FLATS || lot->style == STYLE_OFFICES) {
        draw_corridor(&drawing, rest, lot->style == STYLE_FLATS);
    } else if (lot->style == STYLE_DEPOT && floor < 2) {
        draw_hall(&drawing, rest, USAGE_DEPOT, floor == 0 ? 14 : 8);
    } else if (lot->style == STYLE_SHOP && floor == 0) {
        draw_hall(&drawing, rest, USAGE_SHOP, 8);
    } else {
        divide(&drawing, rest, 7);
        // The last room is in the far corner, and without it the house is an L.
        Plot last = storey->rooms[storey->room_count - 1].plot;
        bool may_go = storey->room_count > 5 && last.height < whole.height &&
                      (floor > 0 || lot->storey_count == 1);
        storey->room_count -= may_go && town_chance(town, 60);
    }
    put_in_place(lot, storey, whole);
}
