// Leaving marks on the tiles under a shape.
#pragma once

#include "server/formats/tiled/reading.h"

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
