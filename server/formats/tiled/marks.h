// The wall rule. Layers and objects leave marks on tiles, by the rules below; only when all are in
// is it known which marks count.
#pragma once

#include "protocol/types/level.h"
#include "server/formats/tiled/layers.h"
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
