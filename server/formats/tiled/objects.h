// An object as the author sees it. What it does not say itself comes from its template, and what
// neither says comes from its tile.
#pragma once

#include "server/formats/tiled/shapes.h"
#include "server/formats/tiled/tilesets.h"

enum {
    OBJECT_SOURCES = 3
};

// Release with object_free, whether or not it was read.
typedef struct TiledObject {
    const char *name, *class_name;
    const json_t
        *properties[OBJECT_SOURCES]; // the tile's, the template's and its own; any may be NULL
    const TileInfo *tile;            // or NULL
    DrawnShape figure;               // placed on the map
    const Tileset *tileset;          // or NULL
    uint32_t gid;
    int64_t tile_id; // in its tileset
    bool is_hidden;
    Point shift; // how far its tileset's offset has moved it
    int64_t id;
} TiledObject;

typedef struct ObjectContext {
    Documents *documents;
    Tilesets *tilesets;
    const char *path; // of the map
    Point offset;     // of the layer
} ObjectContext;

bool object_read(const ObjectContext *context, const json_t *node, TiledObject *object,
                 Error *error);
// One of a tile's collision shapes, in the tile's own pixels. The caller frees its points.
bool object_read_shape(const json_t *node, DrawnShape *figure, Error *error);

void object_free(TiledObject *object);
