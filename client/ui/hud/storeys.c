#include "client/ui/hud/storeys.h"

#include "common/base/alloc.h"

// The map is looked at in blocks this large, so no mere wall parts two storeys.
#define BLOCK 2.0f // units

typedef struct Blocks {
    bool *is_open; // and not yet part of a storey
    int *queue;
    int columns, rows;
} Blocks;

static Box enclose(Box a, Box b) {
    return (Box){{float_min(a.low.x, b.low.x), float_min(a.low.y, b.low.y)},
                 {float_max(a.high.x, b.high.x), float_max(a.high.y, b.high.y)}};
}

static Box flood(const Blocks *blocks, int first) {
    Box box = {{INFINITY, INFINITY}, {0, 0}};
    blocks->is_open[first] = false;
    blocks->queue[0] = first;
    for (int next = 0, end = 1; next < end; next++) {
        int column = blocks->queue[next] % blocks->columns;
        int row = blocks->queue[next] / blocks->columns;
        box = enclose(box, box_of_tiles((TileBox){column, row, column, row}, BLOCK));
        for (int i = 0; i < 9; i++) {
            int near = int_clamp(row + i / 3 - 1, 0, blocks->rows - 1) * blocks->columns +
                       int_clamp(column + i % 3 - 1, 0, blocks->columns - 1);
            if (blocks->is_open[near]) {
                blocks->is_open[near] = false;
                blocks->queue[end++] = near;
            }
        }
    }
    return box;
}

// It swallows those that it overlaps. False if there is no room.
static bool add(Storeys *storeys, Box box) {
    for (int i = 0; i < storeys->count; i++) {
        Box other = storeys->all[i];
        if (box.low.x < other.high.x && other.low.x < box.high.x && box.low.y < other.high.y &&
            other.low.y < box.high.y) {
            box = enclose(box, other);
            storeys->all[i] = storeys->all[--storeys->count];
            i = -1;
        }
    }
    if (storeys->count == MAX_STOREYS_SHOWN) {
        return false;
    }
    storeys->all[storeys->count++] = box;
    return true;
}

Storeys storeys_find(const Tilemap *map) {
    Vec2 extent = tilemap_extent(map);
    Blocks blocks = {.columns = (int)(extent.x / BLOCK) + 1, .rows = (int)(extent.y / BLOCK) + 1};
    int count = blocks.columns * blocks.rows;
    blocks.is_open = ALLOC(bool, count);
    blocks.queue = ALLOC(int, count);
    for (int y = 0; y < map->height; y++) {
        bool *row =
            blocks.is_open + (size_t)((float)y * map->tile_size / BLOCK) * (size_t)blocks.columns;
        for (int x = 0; x < map->width; x++) {
            row[(int)((float)x * map->tile_size / BLOCK)] |= tilemap_get(map, x, y) != TILE_WALL;
        }
    }
    Storeys storeys = {0};
    bool fits = true;
    for (int i = 0; fits && i < count; i++) {
        fits = !blocks.is_open[i] || add(&storeys, flood(&blocks, i));
    }
    FREE_ALL(blocks.is_open, blocks.queue);
    return fits && storeys.count > 1 ? storeys : (Storeys){0};
}

int storeys_at(const Storeys *storeys, Vec2 point) {
    int nearest = 0;
    for (int i = 1; i < storeys->count; i++) {
        float least = vec2_distance(box_nearest(storeys->all[nearest], point), point);
        nearest = vec2_distance(box_nearest(storeys->all[i], point), point) < least ? i : nearest;
    }
    return nearest;
}
