// A wall stands wherever the ground changes hands, so a shared one is built once, and the rects of
// one room have none between them.
#include "server/walkability/plan_build.h"

#include "common/base/text.h"
#include "common/map/tilemap.h"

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
    int x = is_upright ? across : along;
    int y = is_upright ? along : across;
    bool is_inside = x >= 0 && y >= 0 && x < building->level->width && y < building->level->height;
    return is_inside ? building->owners[y * building->level->width + x] : NO_ROOM;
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
            int x = stretch.is_upright ? across : along;
            int y = stretch.is_upright ? along : across;
            if (x >= 0 && y >= 0 && x < level->width && y < level->height) {
                int index = y * level->width + x;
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
        } else if (tile == TILE_LOW && count_walled(building, stretch, true) > 0) {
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
