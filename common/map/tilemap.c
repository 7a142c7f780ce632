#include "common/map/tilemap.h"

#include <string.h>

#include "common/base/alloc.h"

enum {
    MOST_BLOCKS_A_SIDE = 128
};

static void count_clutter(Tilemap *map) {
    for (int y = 0; y < map->height; y++) {
        uint16_t *corners = &map->clutter[(y + 1) * (map->width + 1) + 1];
        int in_row = 0;
        for (int x = 0; x < map->width; x++) {
            in_row += !tile_is_floor(map->tiles[y * map->width + x]) ||
                      (map->has_ledges && (bitgrid_get(&map->left_ledges, x, y) ||
                                           bitgrid_get(&map->top_ledges, x, y)));
            corners[x] = (uint16_t)(corners[x - map->width - 1] + in_row);
        }
    }
}

Tilemap tilemap_make(int width, int height, float tile_size, const uint8_t *tiles) {
    Tilemap map = {.width = width,
                   .height = height,
                   .tile_size = tile_size,
                   .tiles_per_unit = 1 / tile_size,
                   .tiles = ALLOC(uint8_t, width * height),
                   .floor = bitgrid_make(width, height),
                   .clutter = ALLOC(uint16_t, (width + 1) * (height + 1))};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Tile tile = tiles[y * width + x] <= TILE_STAIRS ? tiles[y * width + x] : TILE_WALL;
            map.tiles[y * width + x] = (uint8_t)tile;
            map.has_stairs |= tile == TILE_STAIRS;
            bitgrid_set(&map.floor, x, y, tile_is_floor(tile));
        }
    }
    count_clutter(&map);
    return map;
}

// On its left and its top. Returns whether there is one.
static bool mark_ledges(Tilemap *map, int x, int y) {
    bool has_one = false;
    for (int side = 0; side < 2 && x < map->width && y < map->height; side++) {
        const float *height = &map->heights[y * map->width + x];
        bool is_one = bitgrid_get(&map->floor, x, y) &&
                      bitgrid_get(&map->floor, x - !side, y - side) &&
                      fabsf(*height - height[side ? -map->width : -1]) > HIGHEST_STEP + 1e-4f;
        bitgrid_set(side ? &map->top_ledges : &map->left_ledges, x, y, is_one);
        has_one |= is_one;
    }
    map->has_ledges |= has_one;
    return has_one;
}

void tilemap_find_ledges(Tilemap *map, const float *heights) {
    if (!heights) {
        return;
    }
    map->heights = ALLOC(float, map->width * map->height);
    memcpy(map->heights, heights, (size_t)(map->width * map->height) * sizeof *heights);
    map->left_ledges = bitgrid_make(map->width, map->height);
    map->top_ledges = bitgrid_make(map->width, map->height);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            mark_ledges(map, x, y);
        }
    }
    count_clutter(map);
}

// A block counts once, and for good.
static void count_as_built(Tilemap *map, int x, int y) {
    while (!map->built &&
           int_max(map->width, map->height) >> map->block_bits > MOST_BLOCKS_A_SIDE) {
        map->block_bits++;
    }
    int columns = map->block_columns = (map->width >> map->block_bits) + 1;
    int rows = (map->height >> map->block_bits) + 1;
    map->built = map->built ? map->built : ALLOC(uint16_t, (columns + 1) * (rows + 1));
    x >>= map->block_bits;
    y >>= map->block_bits;
    bool is_new = sum_is_zero(map->built, columns, (TileBox){x, y, x, y});
    for (int row = y + 1; is_new && row <= rows; row++) {
        for (int column = x + 1; column <= columns; column++) {
            map->built[row * (columns + 1) + column]++;
        }
    }
}

void tilemap_set(Tilemap *map, int x, int y, Tile tile) {
    map->tiles[y * map->width + x] = (uint8_t)tile;
    map->has_stairs |= tile == TILE_STAIRS;
    bitgrid_set(&map->floor, x, y, tile_is_floor(tile));
    if (!tile_is_floor(tile)) {
        count_as_built(map, x, y);
    }
    for (int i = 0; map->heights && i < 3; i++) {
        if (mark_ledges(map, x + (i == 1), y + (i == 2))) {
            count_as_built(map, x + (i == 1), y + (i == 2));
        }
    }
}

void tilemap_set_door(Tilemap *map, const Tilemap *plain, TileBox door, bool is_shut) {
    for (int y = door.top; y <= door.bottom; y++) {
        for (int x = door.left; x <= door.right; x++) {
            Tile tile = is_shut ? TILE_WALL : tilemap_get(plain, x, y);
            map->tiles[y * map->width + x] = (uint8_t)tile;
            bitgrid_set(&map->floor, x, y, tile_is_floor(tile));
        }
    }
}

// A doorway counts as clutter for good, so that a door's swing need count nothing again.
Tilemap tilemap_with_doors(const Tilemap *plain, const TileBox *doors, int count) {
    Tilemap map = tilemap_make(plain->width, plain->height, plain->tile_size, plain->tiles);
    map.has_doors = count > 0;
    tilemap_find_ledges(&map, plain->heights);
    for (int i = 0; i < count; i++) {
        tilemap_set_door(&map, plain, doors[i], true);
    }
    count_clutter(&map);
    for (int i = 0; i < count; i++) {
        tilemap_set_door(&map, plain, doors[i], false);
    }
    return map;
}

void tilemap_unshare(Tilemap *map) {
    int tiles = map->width * map->height;
    int corners = (map->width + 1) * (map->height + 1);
    UNSHARE(map->tiles, tiles, tiles);
    UNSHARE(map->clutter, corners, corners);
    map->floor = bitgrid_copy(&map->floor);
    if (map->heights) {
        UNSHARE(map->heights, tiles, tiles);
        map->left_ledges = bitgrid_copy(&map->left_ledges);
        map->top_ledges = bitgrid_copy(&map->top_ledges);
    }
}

void tilemap_free(Tilemap *map) {
    bitgrid_free(&map->left_ledges);
    bitgrid_free(&map->top_ledges);
    FREE_ALL(map->tiles, map->clutter, map->built, map->heights);
    bitgrid_free(&map->floor);
    *map = (Tilemap){0};
}
