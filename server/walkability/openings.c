#include "server/walkability/openings.h"

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/map/collide.h"
#include "common/map/tilemap.h"

// Each limit is the greater of so many units and three tiles.
#define THICKEST_WALL 1.0f
#define WIDEST_GAP 0.3f // between the outlines of rooms that are neighbours

// -1 off the map.
static int index_of(const Level *level, bool is_upright, int along, int across) {
    int x = is_upright ? across : along;
    int y = is_upright ? along : across;
    return x < 0 || y < 0 || x >= level->width || y >= level->height ? -1 : y * level->width + x;
}

static bool is_floor(const Level *level, int index) {
    return index >= 0 && tile_is_floor(level->tiles[index]);
}

static int tiles_allowed(const Level *level, float units) {
    return int_max(3, round_to_int(units / level->tile_size));
}

// The one place that decides whether a slice of wall, a tile long, may be cut.
static bool may_cut(const Walls *walls, const Wall *slice) {
    const Level *level = walls->level;
    int a = slice->rooms[0];
    int b = slice->rooms[1];
    if (a == NO_ROOM || b == NO_ROOM || slice->depth > tiles_allowed(level, THICKEST_WALL)) {
        return false;
    }
    int gap = 0;
    for (int across = slice->near; across < slice->near + slice->depth; across++) {
        for (int side = -1; side <= 1; side++) {
            int index = index_of(level, slice->is_upright, slice->first + side, across);
            int owner = side == 0 || is_floor(level, index) ? walls->owners[index] : a;
            gap += side == 0 && owner == NO_ROOM;
            if (owner != a && owner != b && owner != NO_ROOM) {
                return false; // it would let a third room in
            }
        }
    }
    int zones[] = {walls->rooms->all[a].zone, walls->rooms->all[b].zone};
    return gap <= tiles_allowed(level, WIDEST_GAP) &&
           (walls->takes_any_zones || zones[0] == zones[1] || zones[0] == COMMON ||
            zones[1] == COMMON);
}

// `open` has, for each place across, one more than the last wall that began there.
static void add_slice(Walls *walls, const Wall *slice, int *open) {
    Wall *last = open[slice->near] ? &walls->all[open[slice->near] - 1] : NULL;
    if (last && last->first + last->length == slice->first && last->depth == slice->depth &&
        last->rooms[0] == slice->rooms[0] && last->rooms[1] == slice->rooms[1]) {
        last->length++;
    } else {
        *APPEND(walls->all, walls->count) = *slice;
        open[slice->near] = walls->count;
    }
}

static void find_along(Walls *walls, bool is_upright) {
    const Level *level = walls->level;
    int breadth = is_upright ? level->width : level->height;
    int *open = ALLOC(int, breadth);
    for (int along = 0; along < (is_upright ? level->height : level->width); along++) {
        for (int across = 0, last_floor = -1; across < breadth; across++) {
            int index = index_of(level, is_upright, along, across);
            if (!is_floor(level, index)) {
                continue;
            }
            if (last_floor >= 0 && across > last_floor + 1) {
                Wall slice = {is_upright,
                              along,
                              1,
                              last_floor + 1,
                              across - last_floor - 1,
                              {walls->owners[index_of(level, is_upright, along, last_floor)],
                               walls->owners[index]}};
                if (may_cut(walls, &slice)) {
                    add_slice(walls, &slice, open);
                }
            }
            last_floor = across;
        }
    }
    free(open);
}

Walls walls_find(const Level *level, const Rooms *rooms) {
    Walls walls = {.level = level, .rooms = rooms};
    if (rooms->count > 0) {
        walls.owners = rooms_of_tiles(rooms, level);
        find_along(&walls, false);
        find_along(&walls, true);
    }
    return walls;
}

void walls_free(Walls *walls) {
    FREE_ALL(walls->owners, walls->all);
}

bool wall_takes_door(const Walls *walls, const Wall *wall, float radius) {
    return (float)wall->length * walls->level->tile_size >= 2 * (radius - COLLIDE_GRAZE);
}

static Vec2 point_in_tiles(const Walls *walls, const Wall *wall, float along, float across) {
    return vec2_scale(wall->is_upright ? vec2(across, along) : vec2(along, across),
                      walls->level->tile_size);
}

Vec2 wall_point(const Walls *walls, const Wall *wall, int along, int across) {
    return point_in_tiles(walls, wall, (float)along + 0.5f, (float)across + 0.5f);
}

Opening wall_opening(const Walls *walls, const Wall *wall, int first, int length) {
    return (Opening){point_in_tiles(walls, wall, (float)first + (float)length / 2,
                                    (float)wall->near + (float)wall->depth / 2),
                     (float)length * walls->level->tile_size};
}

// A stub of wall can be crossed either way, so the one that holds more of the opening is meant.
bool walls_cut(const Walls *walls, Opening opening, uint8_t *tiles) {
    const Level *level = walls->level;
    Vec2 at = vec2_scale(opening.at, 1 / level->tile_size);
    int width = int_max(1, round_to_int(opening.width / level->tile_size));
    Wall best = {0};
    for (const Wall *wall = walls->all; wall != END_OF(walls->all, walls->count); wall++) {
        float across = wall->is_upright ? at.x : at.y;
        int first = round_to_int((wall->is_upright ? at.y : at.x) - (float)width / 2);
        Wall part = *wall;
        part.first = int_max(first, wall->first);
        part.length = int_min(first + width, wall->first + wall->length) - part.first;
        if (across >= (float)wall->near && across <= (float)(wall->near + wall->depth) &&
            part.length > best.length) {
            best = part;
        }
    }
    for (int along = best.first; along < best.first + best.length; along++) {
        for (int across = best.near; across < best.near + best.depth; across++) {
            tiles[index_of(level, best.is_upright, along, across)] = TILE_EMPTY;
        }
    }
    return best.length > 0;
}

typedef struct Building {
    Level *level;
    Rooms rooms;
    int *owners;
    int thickness; // in tiles
} Building;

// A stretch of one of the lines between tiles.
typedef struct WallStretch {
    bool is_upright;
    int line, first, length;
} WallStretch;

static int owner_at(const Building *building, bool is_upright, int along, int across) {
    int index = index_of(building->level, is_upright, along, across);
    return index >= 0 ? building->owners[index] : NO_ROOM;
}

// How many of its tiles have a wall; with `only_inner`, one between two rooms.
static int count_walled(const Building *building, WallStretch stretch, bool only_inner) {
    int count = 0;
    for (int along = stretch.first; along < stretch.first + stretch.length; along++) {
        int before = owner_at(building, stretch.is_upright, along, stretch.line - 1);
        int beyond = owner_at(building, stretch.is_upright, along, stretch.line);
        count += before != beyond && !(only_inner && (before == NO_ROOM || beyond == NO_ROOM));
    }
    return count;
}

static Tile floor_of(const Building *building, int owner) {
    const char *role =
        owner == NO_ROOM ? NULL : level_object_get(building->rooms.all[owner].object, "role");
    return role && text_equal_folded(role, "stairs") ? TILE_STAIRS : TILE_EMPTY;
}

// Paints the wall's whole thickness. TILE_EMPTY stands for whatever floor belongs there.
static void paint(const Building *building, WallStretch stretch, Tile tile) {
    Level *level = building->level;
    int near = stretch.line - building->thickness / 2;
    for (int along = stretch.first; along < stretch.first + stretch.length; along++) {
        for (int across = near; across < near + building->thickness; across++) {
            int index = index_of(level, stretch.is_upright, along, across);
            if (index >= 0) {
                level->tiles[index] =
                    (uint8_t)(tile == TILE_EMPTY ? floor_of(building, building->owners[index])
                                                 : tile);
            }
        }
    }
}

static void build_walls(const Building *building) {
    Level *level = building->level;
    for (int i = 0; i < level->width * level->height; i++) {
        level->tiles[i] =
            (uint8_t)(building->owners[i] == NO_ROOM ? TILE_WALL
                                                     : floor_of(building, building->owners[i]));
    }
    for (int upright = 0; upright < 2; upright++) {
        for (int line = 0; line <= (upright ? level->width : level->height); line++) {
            for (int along = 0; along < (upright ? level->height : level->width); along++) {
                if (count_walled(building, (WallStretch){upright, line, along, 1}, false)) {
                    // It runs on into the corners.
                    paint(building,
                          (WallStretch){upright, line, along - building->thickness / 2,
                                        building->thickness + 1},
                          TILE_WALL);
                }
            }
        }
    }
}

// The nearest wall; and at a T, where two are as near, the one that runs on through.
static bool find_wall(const Building *building, Opening gap, WallStretch *found) {
    float size = building->level->tile_size;
    int length = int_max(1, round_to_int(gap.width / size));
    int reach = int_max(ceil_to_int(WELDED_GAP / size - 0.1f), building->thickness / 2);
    float best = INFINITY;
    for (int upright = 0; upright < 2; upright++) {
        float along = (upright ? gap.at.y : gap.at.x) / size;
        float across = (upright ? gap.at.x : gap.at.y) / size;
        for (int line = round_to_int(across) - reach; line <= round_to_int(across) + reach;
             line++) {
            WallStretch stretch = {upright, line, round_to_int(along - (float)length / 2 + 0.001f),
                                   length};
            float bare = 1 - (float)count_walled(building, stretch, false) / (float)length;
            float cost = fabsf((float)line - across) + bare;
            if (cost < best &&
                count_walled(building, (WallStretch){upright, line, round_to_int(along) - 1, 2},
                             false)) {
                best = cost;
                *found = stretch;
            }
        }
    }
    return best < INFINITY;
}

static TileBox tiles_of(const Building *building, WallStretch stretch) {
    int near = stretch.line - building->thickness / 2;
    int far = near + building->thickness - 1;
    int last = stretch.first + stretch.length - 1;
    return stretch.is_upright ? (TileBox){near, stretch.first, far, last}
                              : (TileBox){stretch.first, near, last, far};
}

static void cut_gaps(const Building *building, Gaps gaps, Tile tile) {
    const char *what = tile == TILE_LOW ? "window" : "door";
    for (const Opening *gap = gaps.all; gap != END_OF(gaps.all, gaps.count); gap++) {
        WallStretch stretch;
        if (!find_wall(building, *gap, &stretch)) {
            level_warn(building->level, "the %s at (%g, %g) is in no wall, and is left out", what,
                       gap->at.x, gap->at.y);
        } else if (tile == TILE_LOW && !(gaps.break_open && gaps.break_open[gap - gaps.all]) &&
                   count_walled(building, stretch, true) > 0) {
            level_warn(building->level,
                       "the window at (%g, %g) is in an inside wall, and is left out", gap->at.x,
                       gap->at.y);
        } else {
            paint(building, stretch, tile);
            if (gaps.cuts) {
                gaps.cuts[gap - gaps.all] = tiles_of(building, stretch);
            }
        }
    }
}

// Doors come last: a sill left in one would block it.
void plan_build(Level *level, float wall, Gaps doors, Gaps windows) {
    Building building = {level, rooms_of(level),
                         .thickness = int_max(1, round_to_int(wall / level->tile_size))};
    building.owners = rooms_of_tiles(&building.rooms, level);
    build_walls(&building);
    cut_gaps(&building, windows, TILE_LOW);
    cut_gaps(&building, doors, TILE_EMPTY);
    free(building.owners);
    rooms_free(&building.rooms);
}

// A window parts a wall in two.
static bool weaken(Level *level, const Wall *wall, Error *error) {
    int far = wall->near + wall->depth - 1;
    bool ok = true;
    for (int first = wall->first, along = first; ok && along <= wall->first + wall->length;
         along++) {
        if (along < wall->first + wall->length &&
            level->tiles[index_of(level, wall->is_upright, along, wall->near)] == TILE_WALL) {
            continue;
        }
        TileBox tiles = wall->is_upright ? (TileBox){wall->near, first, far, along - 1}
                                         : (TileBox){first, wall->near, along - 1, far};
        ok = (float)(along - first) * level->tile_size < (float)USUAL_GAP_WIDTH ||
             level_add_breakable(level, tiles, BROKEN_BY_CHARGE, true, error);
        first = along + 1;
    }
    return ok;
}

bool plan_weaken(Level *level, Error *error) {
    Rooms rooms = rooms_of(level);
    Walls walls = {level, &rooms, rooms_of_tiles(&rooms, level), .takes_any_zones = true};
    find_along(&walls, false);
    find_along(&walls, true);
    rooms_free(&rooms); // adding objects moves them
    bool ok = true;
    for (const Wall *wall = walls.all; ok && wall != END_OF(walls.all, walls.count); wall++) {
        ok = wall->rooms[0] == wall->rooms[1] || weaken(level, wall, error);
    }
    walls_free(&walls);
    return ok;
}
