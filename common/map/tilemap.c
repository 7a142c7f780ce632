#include "common/map/tilemap.h"

#include "common/base/alloc.h"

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

static void mark_if_ledge(Tilemap *map, BitGrid *ledges, int x, int y, float rise) {
    if (fabsf(rise) > HIGHEST_STEP + 1e-4f && bitgrid_get(&map->floor, x, y)) {
        bitgrid_set(ledges, x, y, true);
        map->has_ledges = true;
    }
}

void tilemap_find_ledges(Tilemap *map, const float *heights) {
    if (!heights) {
        return;
    }
    map->left_ledges = bitgrid_make(map->width, map->height);
    map->top_ledges = bitgrid_make(map->width, map->height);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const float *height = &heights[y * map->width + x];
            if (bitgrid_get(&map->floor, x - 1, y)) {
                mark_if_ledge(map, &map->left_ledges, x, y, *height - height[-1]);
            }
            if (bitgrid_get(&map->floor, x, y - 1)) {
                mark_if_ledge(map, &map->top_ledges, x, y, *height - height[-map->width]);
            }
        }
    }
    count_clutter(map);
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
    map.has_ledges = plain->has_ledges;
    if (plain->has_ledges) {
        map.left_ledges = bitgrid_copy(&plain->left_ledges);
        map.top_ledges = bitgrid_copy(&plain->top_ledges);
    }
    for (int i = 0; i < count; i++) {
        tilemap_set_door(&map, plain, doors[i], true);
    }
    count_clutter(&map);
    for (int i = 0; i < count; i++) {
        tilemap_set_door(&map, plain, doors[i], false);
    }
    return map;
}

void tilemap_free(Tilemap *map) {
    bitgrid_free(&map->left_ledges);
    bitgrid_free(&map->top_ledges);
    FREE_ALL(map->tiles, map->clutter);
    bitgrid_free(&map->floor);
    *map = (Tilemap){0};
}
