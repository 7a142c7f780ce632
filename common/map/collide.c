#include "common/map/collide.h"

// Leaving one wall of a corner enters the other.
enum {
    PUSH_PASSES = 3
};

// The first solid tile of a row from `x` to `last`, or last + 1.
static int next_solid(const Tilemap *map, int x, int last, int y) {
    if (x < 0 || x >= map->width || y < 0 || y >= map->height) {
        return x;
    }
    return bitgrid_find(&map->floor, x, int_min(last, map->width - 1), y, false);
}

static Vec2 tile_corner(const Tilemap *map, int x, int y) {
    return vec2((float)x * map->tile_size, (float)y * map->tile_size);
}

static Vec2 tile_nearest(const Tilemap *map, int x, int y, Vec2 point) {
    Vec2 low = tile_corner(map, x, y);
    Vec2 high = tile_corner(map, x + 1, y + 1);
    return vec2(float_clamp(point.x, low.x, high.x), float_clamp(point.y, low.y, high.y));
}

// Side 0 is a tile's left edge and side 1 its top. Both start at its corner.
static bool find_ledge(const Tilemap *map, int x, int y, int side, Vec2 *end) {
    *end = tile_corner(map, x + side, y + !side);
    return bitgrid_get(side ? &map->top_ledges : &map->left_ledges, x, y);
}

static void keep_nearer(Vec2 point, Vec2 centre, float *best, Vec2 *nearest) {
    float squared = vec2_distance_squared(point, centre);
    if (squared < *best) {
        *best = squared;
        *nearest = point;
    }
}

bool collide_nearest(const Tilemap *map, Vec2 centre, float reach, Vec2 *nearest) {
    if (tilemap_is_open(map, centre, centre, reach)) {
        return false;
    }
    int first = tilemap_index(map, centre.x - reach);
    int last = tilemap_index(map, centre.x + reach);
    int last_row = tilemap_index(map, centre.y + reach);
    float best = reach * reach;
    for (int y = tilemap_index(map, centre.y - reach); y <= last_row; y++) {
        for (int x = first; (x = next_solid(map, x, last, y)) <= last; x++) {
            keep_nearer(tile_nearest(map, x, y, centre), centre, &best, nearest);
        }
        for (int x = first; map->has_ledges && x <= last; x++) {
            Vec2 end;
            for (int side = 0; side < 2; side++) {
                if (find_ledge(map, x, y, side, &end)) {
                    keep_nearer(segment_nearest(tile_corner(map, x, y), end, centre), centre, &best,
                                nearest);
                }
            }
        }
    }
    return best < reach * reach;
}

bool collide_touches(const Tilemap *map, Vec2 centre, float radius) {
    Vec2 nearest;
    return !tile_is_floor(tilemap_at(map, centre)) ||
           collide_nearest(map, centre, radius - COLLIDE_GRAZE, &nearest);
}

// For a segment whose ends are clear: it touches a tile if it comes close to a corner or crosses
// the tile, and to cross the tile is to cross one of its diagonals.
static bool segment_touches_tile(const Tilemap *map, int x, int y, Vec2 from, Vec2 to,
                                 float reach) {
    return segments_within(from, to, tile_corner(map, x, y), tile_corner(map, x + 1, y + 1),
                           reach) ||
           segments_within(from, to, tile_corner(map, x + 1, y), tile_corner(map, x, y + 1), reach);
}

// Where the segment is when it reaches `y`, or the end of it that is nearest to that.
static float x_at_height(Vec2 top, Vec2 bottom, float y) {
    if (y <= top.y || y >= bottom.y) {
        return y <= top.y ? top.x : bottom.x;
    }
    return top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
}

static bool segment_touches_ledge(const Tilemap *map, int x, int y, Vec2 from, Vec2 to,
                                  float reach) {
    Vec2 end;
    for (int side = 0; side < 2; side++) {
        if (find_ledge(map, x, y, side, &end) &&
            segments_within(from, to, tile_corner(map, x, y), end, reach)) {
            return true;
        }
    }
    return false;
}

bool collide_sweep_clear(const Tilemap *map, Vec2 from, Vec2 to, float radius) {
    if (tilemap_is_open(map, from, to, radius)) {
        return true;
    }
    if (!tile_is_floor(tilemap_at(map, from)) || !tile_is_floor(tilemap_at(map, to))) {
        return false;
    }
    float reach = radius - COLLIDE_GRAZE;
    Vec2 top = from.y <= to.y ? from : to;
    Vec2 bottom = from.y <= to.y ? to : from;
    int last_row = tilemap_index(map, bottom.y + reach);
    for (int y = tilemap_index(map, top.y - reach); y <= last_row; y++) {
        float a = x_at_height(top, bottom, (float)y * map->tile_size - reach);
        float b = x_at_height(top, bottom, (float)(y + 1) * map->tile_size + reach);
        int first = tilemap_index(map, float_min(a, b) - reach);
        int last = tilemap_index(map, float_max(a, b) + reach);
        for (int x = first; (x = next_solid(map, x, last, y)) <= last; x++) {
            if (vec2_within(tile_nearest(map, x, y, from), from, reach) ||
                vec2_within(tile_nearest(map, x, y, to), to, reach) ||
                segment_touches_tile(map, x, y, from, to, reach)) {
                return false;
            }
        }
        for (int x = first; map->has_ledges && x <= last; x++) {
            if (segment_touches_ledge(map, x, y, from, to, reach)) {
                return false;
            }
        }
    }
    return true;
}

// Looks straight left, right, up and down from a centre that is inside a wall for the nearest
// floor.
static Vec2 leave_solid(const Tilemap *map, Vec2 centre, float radius) {
    int column = tilemap_index(map, centre.x);
    int row = tilemap_index(map, centre.y);
    int farthest = int_max(map->width, map->height);
    Vec2 way_out = centre;
    float best = INFINITY;
    for (int tiles = 1; tiles <= farthest && (float)(tiles - 1) * map->tile_size < best; tiles++) {
        for (int side = 0; side < 4; side++) {
            Vec2 outward = vec2_compass(4 * side);
            int x = column + tiles * (int)outward.x;
            int y = row + tiles * (int)outward.y;
            Vec2 face = tile_nearest(map, x, y, centre);
            if (tile_is_floor(tilemap_get(map, x, y)) && vec2_distance(face, centre) < best) {
                best = vec2_distance(face, centre);
                way_out = vec2_along(face, outward, radius);
            }
        }
    }
    return way_out;
}

// Each pass answers the deepest overlap. Taking tiles in any other order would let the corner of
// the next tile along a flat wall push the circle sideways.
Vec2 collide_push_out(const Tilemap *map, Vec2 centre, float radius) {
    Vec2 nearest = centre;
    for (int pass = 0; pass < PUSH_PASSES && collide_nearest(map, centre, radius, &nearest);
         pass++) {
        Vec2 normal = vec2_direction(nearest, centre);
        centre = vec2_is_zero(normal) ? leave_solid(map, centre, radius)
                                      : vec2_along(nearest, normal, radius);
    }
    return centre;
}

Vec2 collide_slide(const Tilemap *map, Vec2 centre, Vec2 motion, float radius) {
    if (tilemap_is_open(map, centre, vec2_add(centre, motion), radius)) {
        return vec2_add(centre, motion);
    }
    // Steps well short of the radius never put the centre in a wall, so they never come out beyond.
    int steps = 1 + (int)(vec2_length(motion) / (0.6f * radius));
    Vec2 step = vec2_scale(motion, 1 / (float)steps);
    for (int i = 0; i < steps; i++) {
        Vec2 wanted = vec2_add(centre, step);
        Vec2 next = collide_push_out(map, wanted, radius);
        if (!vec2_is_zero(vec2_sub(next, wanted)) && collide_touches(map, next, radius)) {
            break;
        }
        centre = next;
    }
    return centre;
}
