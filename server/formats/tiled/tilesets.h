// What each gid stands for.
#pragma once

#include "server/formats/tiled/documents.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/shapes.h"

// The top four bits of a gid only flip and turn its picture.
#define GID_MASK 0x0fffffffu
#define GID_FLIPS_X 0x80000000u
#define GID_FLIPS_Y 0x40000000u
#define GID_TRANSPOSES 0x20000000u

// A tile that has something said about it. Most have not.
typedef struct TileInfo {
    int64_t id;
    const json_t *node, *properties; // either may be NULL
    Traits traits;
    bool has_shape;
    bool is_faulty; // its traits could not be read, which matters only if it is painted
} TileInfo;

typedef struct Tileset {
    const json_t *node;
    char *path;      // of the file that it is in
    TileInfo *tiles; // in order of id
    int tile_count;
    Point offset; // by which its tiles are drawn shifted, in pixels
} Tileset;

// A tileset as one map or template numbers it.
typedef struct TilesetUse {
    int64_t first_gid;
    int tileset, order;
} TilesetUse;

// Each is read once, however many refer to it. Zeroed is empty.
typedef struct Tilesets {
    Tileset *all;
    int count;
    TilesetUse *uses; // the map's, in order of first gid
    int use_count;
} Tilesets;

bool tilesets_read(Tilesets *tilesets, Documents *documents, const json_t *map, const char *path,
                   Error *error);
void tilesets_free(Tilesets *tilesets);

// Reads one reference, which is in the file at `path`.
bool tilesets_read_use(Tilesets *tilesets, Documents *documents, const json_t *reference,
                       const char *path, TilesetUse *use, Error *error);

// The map's tileset for a gid, or NULL.
const TilesetUse *tilesets_use_of(const Tilesets *tilesets, uint32_t gid);

// In pixels; zero if the file does not say. `tile` may be NULL.
Point tileset_image_size(const Tileset *tileset, const TileInfo *tile);

// NULL if nothing is said about that tile.
const TileInfo *tilesets_tile(const Tilesets *tilesets, const TilesetUse *use, uint32_t gid);
const TileInfo *tileset_tile(const Tileset *tileset, int64_t id);
