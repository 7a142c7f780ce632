#include "server/walkability/openings.h"

#include "common/base/alloc.h"
#include "common/map/collide.h"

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
           (zones[0] == zones[1] || zones[0] == COMMON || zones[1] == COMMON);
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
