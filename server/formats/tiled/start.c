#include "server/formats/tiled/start.h"

#include "common/map/tilemap.h"
#include "server/nav/regions.h"

enum {
    SMALLEST_ROOM = 9 // tiles; fewer are only decoration
};

void start_find(const Reading *reading) {
    Level *level = reading->level;
    BitGrid floor = bitgrid_make(level->width, level->height);
    bool has_void = false;
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            bool is_floor = tile_is_floor(level->tiles[y * level->width + x]);
            bool is_painted = bitgrid_get(&reading->painted, x, y);
            bool is_edge = x == 0 || y == 0 || x == level->width - 1 || y == level->height - 1;
            has_void |= is_floor && !is_painted && is_edge;
            bitgrid_set(&floor, x, y, is_floor && is_painted);
        }
    }
    Regions rooms = has_void ? regions_make(&floor) : (Regions){0};
    int largest = regions_largest(&rooms);
    if (has_void && largest != NO_REGION && rooms.sizes[largest] >= SMALLEST_ROOM) {
        int x;
        int y;
        regions_find_middle(&rooms, largest, &x, &y);
        level->start = vec2_scale(vec2((float)x + 0.5f, (float)y + 0.5f), level->tile_size);
    }
    regions_free(&rooms);
    bitgrid_free(&floor);
}
