// One map being read. tiled.c takes it through the steps, which all share this.
#pragma once

#include "common/base/bitgrid.h"
#include "server/formats/tiled/marks.h"
#include "server/formats/tiled/shapes.h"

// What Tiled knew of one of the level's objects.
typedef struct ObjectOrigin {
    int64_t id;
    uint8_t marks; // that it left
} ObjectOrigin;

typedef struct TiledReading {
    const char *path;
    const json_t *map;
    Documents documents;
    Tilesets tilesets;
    Layers layers;
    Point tile; // its size in pixels
    double exact_tile_size;
    char *wall_layers; // or NULL

    Level *level;
    ObjectOrigin *origins; // by object of the level
    BitGrid painted;       // the cells that have a tile on some layer
    bool painted_tiles_have_shapes;
    int64_t shape_budget;
    Buffer cells;
    Error *error;
} TiledReading;

static inline Grid reading_grid(const TiledReading *reading) {
    const Level *level = reading->level;
    return (Grid){{level->origin_column * reading->tile.x, level->origin_row * reading->tile.y},
                  reading->tile,
                  level->width,
                  level->height};
}
