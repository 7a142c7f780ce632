// A grid of square tiles. Everything outside it is wall, so callers need no bounds checks.
#pragma once

#include "common/base/bitgrid.h"
#include "common/base/box.h"
#include "common/base/vec2.h"

// The numbers are part of the protocol.
typedef enum Tile {
    TILE_EMPTY = 0,
    TILE_WALL = 1,
    TILE_LOW = 2,    // stops bodies, but not sight or bullets
    TILE_STAIRS = 3, // floor that is walked slowly
} Tile;

typedef struct Tilemap {
    int width, height; // in tiles
    float tile_size;   // in units
    float tiles_per_unit;
    uint8_t *tiles; // a Tile each, row by row
    BitGrid floor;  // set where a body may be
    // At each corner of a tile, how many above and left of it are not floor or have a ledge. The
    // counts wrap, which does no harm to the sum over a small box.
    uint16_t *clutter;
    // Counting that again would take the whole map. So what is built later has counts of its own,
    // by
    // blocks of 1 << block_bits tiles a side. NULL until something is.
    uint16_t *built;
    int block_bits, block_columns;
    float *heights; // by tile; NULL for level ground
    bool has_stairs, has_ledges, has_doors;
    BitGrid left_ledges, top_ledges; // that edge of the tile stops bodies; empty if there are none
} Tilemap;

// Copies `tiles`; a kind that this version does not know becomes wall. Release with tilemap_free.
Tilemap tilemap_make(int width, int height, float tile_size, const uint8_t *tiles);
void tilemap_free(Tilemap *map);
void tilemap_unshare(Tilemap *map); // as UNSHARE does, for one on which nothing has been built

// A rise between two floor tiles of more than this is a ledge, and not a step.
#define HIGHEST_STEP 0.45f

// `heights` has one for each tile, or is NULL for level ground.
void tilemap_find_ledges(Tilemap *map, const float *heights);

void tilemap_set(Tilemap *map, int x, int y, Tile tile); // one that is on the map

// A copy in which those boxes can be shut and opened. They start open. Release with tilemap_free.
Tilemap tilemap_with_doors(const Tilemap *plain, const TileBox *doors, int count);

// Makes one of those boxes wall, or else what it is in `plain`.
void tilemap_set_door(Tilemap *map, const Tilemap *plain, TileBox door, bool is_shut);

static inline Tile tilemap_get(const Tilemap *map, int x, int y) {
    bool inside = (unsigned)x < (unsigned)map->width && (unsigned)y < (unsigned)map->height;
    return inside ? (Tile)map->tiles[y * map->width + x] : TILE_WALL;
}

static inline bool tile_is_floor(Tile tile) {
    return tile == TILE_EMPTY || tile == TILE_STAIRS;
}

// The column or row that holds a coordinate. Any finite value is allowed.
static inline int tilemap_index(const Tilemap *map, float coordinate) {
    return floor_to_int(float_clamp(coordinate * map->tiles_per_unit, -1e6f, 1e6f));
}

static inline Tile tilemap_at(const Tilemap *map, Vec2 point) {
    return tilemap_get(map, tilemap_index(map, point.x), tilemap_index(map, point.y));
}

static inline Vec2 tilemap_centre(const Tilemap *map, int x, int y) {
    return vec2(((float)x + 0.5f) * map->tile_size, ((float)y + 0.5f) * map->tile_size);
}

static inline bool sum_is_zero(const uint16_t *sums, int width, TileBox box) {
    const uint16_t *above = &sums[box.top * (width + 1)];
    const uint16_t *below = &sums[(box.bottom + 1) * (width + 1)];
    return (uint16_t)(below[box.right + 1] - below[box.left] - above[box.right + 1] +
                      above[box.left]) == 0;
}

#define LARGEST_OPEN_BOX 200 // tiles a side

// True only if there is nothing but level floor within `margin` of the box between two points. It
// takes four reads, and answers most questions about sight and collision before they are asked.
static inline bool tilemap_is_open(const Tilemap *map, Vec2 a, Vec2 b, float margin) {
    float left = (float_min(a.x, b.x) - margin) * map->tiles_per_unit;
    float top = (float_min(a.y, b.y) - margin) * map->tiles_per_unit;
    float right = (float_max(a.x, b.x) + margin) * map->tiles_per_unit;
    float bottom = (float_max(a.y, b.y) + margin) * map->tiles_per_unit;
    if (!(left >= 0 && top >= 0 && right < (float)map->width && bottom < (float)map->height &&
          float_max(right - left, bottom - top) < LARGEST_OPEN_BOX)) {
        return false;
    }
    TileBox box = {(int)left, (int)top, (int)right, (int)bottom};
    int bits = map->block_bits;
    return sum_is_zero(map->clutter, map->width, box) &&
           (!map->built || sum_is_zero(map->built, map->block_columns,
                                       (TileBox){box.left >> bits, box.top >> bits,
                                                 box.right >> bits, box.bottom >> bits}));
}

// Width and height in units.
static inline Vec2 tilemap_extent(const Tilemap *map) {
    return vec2((float)map->width * map->tile_size, (float)map->height * map->tile_size);
}
