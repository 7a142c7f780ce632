// Amanatides and Woo's grid traversal, in integers. With floats, "which edge comes first" rounds
// differently from the two ends of a segment; with integers it is exact, and so symmetric.
#include "common/map/raycast.h"

#include <stdlib.h>

#define CLOUD_STEP 0.4f // between the points that are tried

enum {
    FRACTION_BITS = 16,
    ONE_TILE = 1 << FRACTION_BITS
};

// Longer segments are cut to this many tiles, so that no product below overflows. They have left
// the largest map by then.
#define LONGEST_TILES 8192.0f

// The ray's progress along x or along y, in 65,536ths of a tile.
typedef struct Axis {
    int64_t span;    // the segment's length on this axis
    int64_t to_edge; // from the segment's start to the next tile edge
    int tile, step, edges_left;
    int twin; // -1 if the ray runs exactly along an edge, and so touches the tile before too
} Axis;

static int64_t to_fixed(const Tilemap *map, float coordinate) {
    return (int64_t)(coordinate * map->tiles_per_unit * (float)ONE_TILE);
}

static int on_edge(int64_t fixed) {
    return (fixed & (ONE_TILE - 1)) == 0 ? -1 : 0;
}

static Axis axis_make(int64_t from, int64_t to) {
    int64_t inside = from & (ONE_TILE - 1);
    int tile = (int)(from >> FRACTION_BITS);
    return (Axis){.span = llabs(to - from),
                  .to_edge = to >= from ? ONE_TILE - inside : inside,
                  .tile = tile,
                  .step = to >= from ? 1 : -1,
                  .edges_left = abs((int)(to >> FRACTION_BITS) - tile),
                  .twin = to == from ? on_edge(from) : 0};
}

static void axis_cross(Axis *axis) {
    axis->tile += axis->step;
    axis->to_edge += ONE_TILE;
    axis->edges_left--;
}

static bool is_wall(const Tilemap *map, int x, int y) {
    return tilemap_get(map, x, y) == TILE_WALL;
}

static bool point_touches_wall(const Tilemap *map, int64_t x, int64_t y) {
    for (int dy = on_edge(y); dy <= 0; dy++) {
        for (int dx = on_edge(x); dx <= 0; dx++) {
            if (is_wall(map, (int)(x >> FRACTION_BITS) + dx, (int)(y >> FRACTION_BITS) + dy)) {
                return true;
            }
        }
    }
    return false;
}

// Crosses tile edges in order. Returns the fraction at which a wall is entered, or -1.
static float traverse(const Tilemap *map, Axis x, Axis y) {
    bool along_edge = x.twin || y.twin;
    while (x.edges_left > 0 || y.edges_left > 0) {
        int64_t x_lead = y.edges_left == 0   ? 1
                         : x.edges_left == 0 ? -1
                                             : y.to_edge * x.span - x.to_edge * y.span;
        bool grazed = x_lead == 0 && is_wall(map, x.tile, y.tile + y.step); // through a corner
        int64_t entered = x_lead >= 0 ? x.to_edge : y.to_edge;
        if (x_lead >= 0) {
            axis_cross(&x);
        } else {
            axis_cross(&y);
        }
        if (grazed || is_wall(map, x.tile, y.tile) ||
            (along_edge && is_wall(map, x.tile + x.twin, y.tile + y.twin))) {
            return (float)entered / (float)(x_lead >= 0 ? x.span : y.span);
        }
    }
    return -1;
}

static float first_wall(const Tilemap *map, Vec2 from, Vec2 to) {
    int64_t x0 = to_fixed(map, from.x);
    int64_t y0 = to_fixed(map, from.y);
    int64_t x1 = to_fixed(map, to.x);
    int64_t y1 = to_fixed(map, to.y);
    if (point_touches_wall(map, x0, y0)) {
        return 0;
    }
    float entered = traverse(map, axis_make(x0, x1), axis_make(y0, y1));
    return entered < 0 && point_touches_wall(map, x1, y1) ? 1 : entered;
}

// Apart from the test that spares most rays, so that those have nothing to set up.
static __attribute__((noinline)) bool trace(const Tilemap *map, Vec2 from, Vec2 to,
                                            float *fraction) {
    float entered = 0;
    if (tilemap_at(map, from) != TILE_WALL) {
        float tiles = float_max(fabsf(to.x - from.x), fabsf(to.y - from.y)) * map->tiles_per_unit;
        float kept = tiles > LONGEST_TILES ? LONGEST_TILES / tiles : 1;
        entered = kept * first_wall(map, from, kept < 1 ? vec2_lerp(from, to, kept) : to);
    }
    if (fraction && entered >= 0) {
        *fraction = entered;
    }
    return entered >= 0;
}

bool raycast_hits(const Tilemap *map, Vec2 from, Vec2 to, float *fraction) {
    return !raycast_all_clear(map, from, to) && trace(map, from, to, fraction);
}

bool raycast_hits_cloud(const Tilemap *map, Vec2 from, Vec2 to, Circle cloud, float *fraction) {
    float in;
    float out;
    if (!segment_enters_circle(from, to, cloud, &in) ||
        !segment_enters_circle(to, from, cloud, &out)) {
        return false;
    }
    float inside = 1 - out - in;
    int steps = 1 + (int)(inside * vec2_distance(from, to) / CLOUD_STEP);
    for (int step = 0; step <= steps; step++) {
        *fraction = in + inside * (float)step / (float)steps;
        if (raycast_clear(map, cloud.at, vec2_lerp(from, to, *fraction))) {
            return true;
        }
    }
    return false;
}
