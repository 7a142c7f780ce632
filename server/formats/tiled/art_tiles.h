// One map's art while it is read. A tile's picture is added to the list the first time it is used.
#pragma once

#include "protocol/types/level.h"
#include "server/formats/art_files.h"
#include "server/formats/tiled/tilesets.h"

// A layer, with what its groups hand down to it.
typedef struct TileSheet {
    const json_t *node;
    Point offset;
    double tint[4]; // red, green, blue and opacity, each up to 1
    bool is_hidden, is_over;
    const char *mode; // of blending; NULL for the usual
    int lineage;      // one more than its place among the reading's
} TileSheet;

// A layer or a group, and the `lineage` of the group that it is in.
typedef struct Lineage {
    LayerName name;
    int parent;
} Lineage;

typedef struct ArtReading {
    const char *path;
    const Level *level;
    Gathering *gathering;
    bool is_for_players;

    const json_t *map;
    Documents documents;
    Tilesets tilesets;
    Point tile, origin; // in pixels: a cell's size, and where the editor has the level's corner
    Box canvas;
    json_t *cells_by_tile; // those that the list has, by tileset and id
    const char *const *wanted_layers;
    Lineage *lineages;
    int lineage_count;
    int first_secret;             // of the level's objects
    int next_object, next_secret; // the first of each sort that no piece has passed
    int64_t cell_total;
    bool has_holes;
    ArtList *list;
    Error *error;
} ArtReading;

// A layer with no cells, in the sheet's place and colour.
static inline ArtLayer sheet_layer(const ArtReading *reading, const TileSheet *sheet) {
    ArtLayer layer = {sheet->is_over,
                      .corner = {(float)(sheet->offset.x - reading->origin.x),
                                 (float)(sheet->offset.y - reading->origin.y)},
                      .cell_size = {(float)reading->tile.x, (float)reading->tile.y}};
    for (int i = 0; i < 4; i++) {
        layer.tint = layer.tint << 8 | (uint32_t)(sheet->tint[i] * UINT8_MAX + 0.5);
    }
    return layer;
}

typedef struct Found {
    uint32_t cell;   // with no flips; zero if there is nothing to draw
    bool is_missing; // it has an image, but that cannot be used
} Found;

// Each fails only if the art breaks a limit.
bool art_tiles_find(ArtReading *reading, const Tileset *tileset, int64_t id, Found *found);
bool art_tiles_find_image(ArtReading *reading, const json_t *image_layer, Found *found);

// "#RRGGBB" or "#AARRGGBB", with or without the #, as 0xAARRGGBB.
bool art_parse_colour(const char *text, uint32_t *colour);
