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
    Figure figure;                   // placed on the map
} TiledObject;

typedef struct ObjectContext {
    Documents *documents;
    Tilesets *tilesets;
    const char *path; // of the map
    Point offset;     // of the layer
} ObjectContext;

bool object_read(const ObjectContext *context, const json_t *node, TiledObject *object,
                 Error *error);
void object_free(TiledObject *object);
