// The wall rule. Layers and objects leave marks on tiles, by the rules below; only when all are in
// is it known which marks count.
#pragma once

#include "common/base/bitgrid.h"
#include "protocol/types/level.h"
#include "server/formats/tiled/layers.h"
#include "server/formats/tiled/shapes.h"
#include "server/formats/tiled/tilesets.h"

enum {
    MARK_LAYER = 1,
    MARK_TILE_PROPERTY = 2,
    MARK_OBJECT = 4,
    MARK_TILE_SHAPE = 8,
    MARK_WEAK_LAYER = 16,  // counts only if the four above marked nothing
    MARK_NAMED_LAYER = 32, // if the map has wall_layers, only this counts
    MARK_LOW = 64,
    MARK_STAIRS = 128,
};

// What one tile or shape does to the tiles under it.
typedef struct TileMark {
    uint8_t marks;
    bool has_height;
    float height;
} TileMark;

// `tile` is NULL if nothing is said about it.
TileMark marks_of_tile(const Layer *layer, const TileInfo *tile);

// For a closed shape, or a tile object's rectangle; `type` is its class, or its name if it has
// none.
TileMark marks_of_shape(const Layer *layer, const char *type);

// Until marks_settle, the level's tiles hold marks.
void marks_stamp(Level *level, int first, int count, TileMark stamp);

// Turns the marks into tiles, and notes the rule. Returns the marks that meant wall.
unsigned marks_settle(Level *level, bool has_wall_layers, bool painted_tiles_have_shapes);

// What Tiled knew of one of the level's objects.
typedef struct ObjectOrigin {
    int64_t id;
    uint8_t marks; // that it left
} ObjectOrigin;

// One map being read. tiled.c takes it through the steps, which all share this.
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

// Each adds to `*painted` how many tiles it marked, and fails if the map has too many shapes.
bool paint_figure(TiledReading *reading, const DrawnShape *figure, TileMark stamp, int *painted);

// A tile as Tiled draws it.
typedef struct Picture {
    const Tileset *tileset;
    const TileInfo *tile;
    uint32_t flips;   // a gid's
    Point corners[4]; // on the map, clockwise from the top left
} Picture;

bool paint_tile_shapes(TiledReading *reading, const Picture *picture, int *painted);
