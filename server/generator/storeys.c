// Each storey is built and given its inner doors as a small map of its own, just as an author's
// floor plan is, and is then copied into the town.
#include "server/generator/storeys.h"

#include "server/walkability/openings.h"
#include "server/walkability/repair.h"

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

// The stairwell is in the same place on each storey of a house.
static void floor_plan_draw(Town *town, Lot *lot, int floor) {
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

enum {
    LOOP_PERCENT = 30, // of the walls that could take a second way into a room
    UNREACHED = MAX_CHAMBERS,
};
#define BODY_RADIUS 0.25f

typedef struct Works {
    Town *town;
    Lot *lot;
    Storey *storey;
    int floor;
} Works;

static TownLabel name_of(const Works *works, int floor, const char *what) {
    return label_of("%c%d/%s", 'A' + (int)(works->lot - works->town->lots), floor + 1, what);
}

static void add_rooms(const Works *works, Level *level, Cell corner) {
    for (int i = 0; i < works->storey->room_count; i++) {
        const Chamber *room = &works->storey->rooms[i];
        Plot plot = {room->plot.x - corner.x, room->plot.y - corner.y, room->plot.width,
                     room->plot.height};
        TownLabel prefix = name_of(works, works->floor, label_of("%d ", i + 1).text);
        LevelObject *object = town_add_room(level, prefix.text, plot, room->usage);
        TownLabel zone = name_of(works, works->floor, label_of("flat %d", room->flat).text);
        town_set(object, "zone", room->flat ? zone.text : NULL);
    }
}

static void hang_door(const Works *works, TileBox tiles, int room, int other) {
    Town *town = works->town;
    Storey *storey = works->storey;
    Plot cells = {tiles.left / TILES_A_CELL, tiles.top / TILES_A_CELL,
                  tiles.right / TILES_A_CELL - tiles.left / TILES_A_CELL + 1,
                  tiles.bottom / TILES_A_CELL - tiles.top / TILES_A_CELL + 1};
    // A wall is at the very edge of its cells, so the way is kept clear for one more before it.
    town_mark(town, (Plot){cells.x - 2, cells.y - 2, cells.width + 3, cells.height + 3}, CELL_KEPT);
    town_paint(town, tiles, TILE_EMPTY);
    storey->doors[storey->door_count++] = (DoorSpot){town->level->object_count, {room, other}};
    town_add_box(town->level, "door", "", box_of_tiles(tiles, TOWN_TILE));
}

static void hang_inner_door(const Works *works, const Wall *wall, int first) {
    TileBox corner = plot_tiles(works->storey->plot);
    int x = corner.left + (wall->is_upright ? wall->near : first);
    int y = corner.top + (wall->is_upright ? first : wall->near);
    TileBox tiles = {x, y, wall->is_upright ? x : x + TILES_A_CELL - 1,
                     wall->is_upright ? y + TILES_A_CELL - 1 : y};
    hang_door(works, tiles, wall->rooms[0], wall->rooms[1]);
}

static bool has_opening(const Wall *wall, const Opening *openings, int count) {
    bool has = false;
    for (int i = 0; i < count; i++) {
        Cell tile = cell_at(vec2_scale(openings[i].at, TILES_A_CELL));
        int along = wall->is_upright ? tile.y : tile.x;
        has |= (wall->is_upright ? tile.x : tile.y) == wall->near && along >= wall->first &&
               along < wall->first + wall->length;
    }
    return has;
}

// Repair says which walls must have a door. A few more make loops, to flank by.
static void hang_inner_doors(const Works *works, const Level *plan) {
    const Storey *storey = works->storey;
    Vec2 from = plan->objects[STAIRWELL].at;
    int count;
    Opening *openings = repair_find_openings(plan, probe_at_half_steps(BODY_RADIUS, TOWN_TILE),
                                             &from, (Progress){0}, &count);
    Rooms rooms = rooms_of(plan);
    Walls walls = walls_find(plan, &rooms);
    for (const Wall *wall = walls.all; wall != END_OF(walls.all, walls.count); wall++) {
        bool may_loop = wall->length > 2 * TILES_A_CELL && storey->door_count < MAX_CHAMBERS &&
                        storey->rooms[wall->rooms[0]].flat == storey->rooms[wall->rooms[1]].flat;
        if (has_opening(wall, openings, count) ||
            (may_loop && town_chance(works->town, LOOP_PERCENT))) {
            // Off the corners, so that there is room to stack up on both sides.
            int spare = wall->length - TILES_A_CELL;
            int margin = int_min(spare / 2, TILES_A_CELL + 1);
            works->town->has_failed |= spare < 0 || wall->depth != 1;
            hang_inner_door(works, wall,
                            wall->first + town_roll(works->town, margin, spare - margin));
        }
    }
    walls_free(&walls);
    rooms_free(&rooms);
    free(openings);
}

static void build_rooms(const Works *works) {
    const Storey *storey = works->storey;
    Level *level = works->town->level;
    TileBox whole = plot_tiles(storey->plot);
    Level plan = {0};
    level_set_size(&plan, whole.right - whole.left + 2, whole.bottom - whole.top + 2, TOWN_TILE,
                   &(Error){0});
    add_rooms(works, &plan, (Cell){storey->plot.x, storey->plot.y});
    add_rooms(works, level, (Cell){0, 0});
    plan_build(&plan, TOWN_TILE, (Gaps){0}, (Gaps){0});
    for (int i = 0; i < storey->room_count; i++) {
        TileBox tiles = plot_tiles(storey->rooms[i].plot);
        for (int y = tiles.top; y <= tiles.bottom + 1; y++) {
            for (int x = tiles.left; x <= tiles.right + 1; x++) {
                level->tiles[y * level->width + x] =
                    plan.tiles[(y - whole.top) * plan.width + x - whole.left];
            }
        }
    }
    hang_inner_doors(works, &plan);
    level_free(&plan);
}

static bool is_outer(const Storey *storey, int room, Edge edge) {
    Plot plot = storey->rooms[room].plot;
    bool is = true;
    for (int along = 0; along < edge_length(plot, edge); along++) {
        for (int i = 0; i < storey->room_count; i++) {
            is &=
                !plot_holds(storey->rooms[i].plot, plot_middle(edge_outside(plot, edge, along, 1)));
        }
    }
    return is;
}

// Into a room that is everyone's and has no such door yet, on that side or else on the next.
static void hang_outer_door(const Works *works, Edge wanted) {
    Storey *storey = works->storey;
    int first = town_roll(works->town, 0, storey->room_count - 1);
    for (int i = 0; i < EDGE_COUNT * storey->room_count; i++) {
        Edge edge = edge_turned(wanted, i / storey->room_count);
        int number = (first + i) % storey->room_count;
        Chamber *room = &storey->rooms[number];
        if (!room->flat && room->depth > 0 && room->usage != USAGE_STAIRS &&
            edge_length(room->plot, edge) > 2 && is_outer(storey, number, edge)) {
            room->depth = 0;
            hang_door(works, edge_tiles(room->plot, edge, edge_length(room->plot, edge) / 2, 1),
                      number, OUTSIDE);
            return;
        }
    }
}

static void cut_windows(const Works *works, int room) {
    Plot plot = works->storey->rooms[room].plot;
    for (Edge edge = EDGE_NORTH; edge < EDGE_COUNT; edge++) {
        bool may = room != STAIRWELL && is_outer(works->storey, room, edge);
        for (int along = town_roll(works->town, 1, 2); may && along + 1 < edge_length(plot, edge);
             along += 3) {
            bool is_by_a_door =
                town_most_used(works->town, edge_outside(plot, edge, along, 1)) != CELL_FREE;
            if (!is_by_a_door && town_chance(works->town, 45)) {
                town_paint(works->town, edge_tiles(plot, edge, along, 1), TILE_LOW);
            }
        }
    }
}

static void add_flight(const Works *works, Cell cell, int to) {
    Vec2 at = vec2_add(cell_centre(cell), vec2(TOWN_TILE / 2, TOWN_TILE / 2));
    town_paint_floor(works->town, plot_tiles(plot_of_cell(cell)), TILE_STAIRS);
    LevelObject *portal =
        town_add(works->town->level, "portal", to > works->floor ? "up" : "down", at);
    town_set(portal, STYLE_PROPERTY, portal->name);
    town_set(portal, "arrival", name_of(works, to, "landing").text);
}

static void add_stairs(const Works *works) {
    Plot well = works->storey->rooms[STAIRWELL].plot;
    town_mark(works->town, well, CELL_KEPT);
    town_add(works->town->level, "spawn", name_of(works, works->floor, "landing").text,
             box_centre(box_of_tiles(plot_tiles(well), TOWN_TILE)));
    if (works->floor + 1 < works->lot->storey_count) {
        add_flight(works, (Cell){well.x, well.y}, works->floor + 1);
    }
    if (works->floor > 0) {
        add_flight(works, (Cell){well.x + well.width - 1, well.y + well.height - 1},
                   works->floor - 1);
    }
}

static void measure_depths(const Works *works) {
    Storey *storey = works->storey;
    for (int round = 0; round < storey->room_count; round++) {
        for (const DoorSpot *door = storey->doors; door < storey->doors + storey->door_count;
             door++) {
            for (int side = 0; door->rooms[1] != OUTSIDE && side < 2; side++) {
                Chamber *room = &storey->rooms[door->rooms[side]];
                room->depth = int_min(room->depth, storey->rooms[door->rooms[!side]].depth + 1);
            }
        }
    }
    for (int i = 0; i < storey->room_count; i++) {
        works->town->has_failed |= storey->rooms[i].depth == UNREACHED;
    }
}

void storeys_build(Town *town, Lot *lot) {
    for (int floor = 0; floor < lot->storey_count; floor++) {
        Works works = {town, lot, &lot->storeys[floor], floor};
        floor_plan_draw(town, lot, floor);
        build_rooms(&works);
        for (int i = 0; i < works.storey->room_count; i++) {
            works.storey->rooms[i].depth = floor > 0 && i == STAIRWELL ? 0 : UNREACHED;
        }
        if (floor == 0) {
            hang_outer_door(&works, lot->front);
            hang_outer_door(&works, edge_turned(lot->front, town_roll(town, 1, 3)));
        }
        for (int i = 0; i < works.storey->room_count; i++) {
            cut_windows(&works, i);
        }
        if (lot->storey_count > 1) {
            add_stairs(&works);
        }
        measure_depths(&works);
    }
}
