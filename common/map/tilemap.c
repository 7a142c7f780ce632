#include "common/map/tilemap.h"

#include "common/base/alloc.h"

Tilemap tilemap_make(int width, int height, float tile_size, const uint8_t *tiles) {
    Tilemap map = {.width = width,
                   .height = height,
                   .tile_size = tile_size,
                   .tiles_per_unit = 1 / tile_size,
                   .tiles = ALLOC(uint8_t, width * height),
                   .floor = bitgrid_make(width, height)};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Tile tile = tiles[y * width + x] <= TILE_STAIRS ? tiles[y * width + x] : TILE_WALL;
            map.tiles[y * width + x] = (uint8_t)tile;
            bitgrid_set(&map.floor, x, y, tile_is_floor(tile));
        }
    }
    return map;
}

void tilemap_free(Tilemap *map) {
    free(map->tiles);
    bitgrid_free(&map->floor);
    *map = (Tilemap){0};
}
