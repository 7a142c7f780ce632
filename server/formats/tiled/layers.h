// The tile and object layers of a map, bottom first, each with what its groups hand down to it.
#pragma once

#include "protocol/types/art_list.h"
#include "server/formats/tiled/documents.h"
#include "server/formats/tiled/node.h"

enum {
    MAX_NAMED_LAYERS = 64
};

typedef struct Layer {
    const json_t *node;
    bool has_tiles;            // otherwise objects
    double offset_x, offset_y; // in pixels
    Traits traits;             // `wall` is set by a telling name too
    bool weak;                 // its name suggests walls, but may mean only their artwork
    bool named;                // in the map's wall_layers
} Layer;

// Zeroed is empty. The caller frees `all` whether or not they were read.
typedef struct Layers {
    Layer *all;
    int count;
} Layers;

// `wall_layers` is the map's property, or empty. A name in it that no layer has is an error.
bool layers_read(Layers *layers, const json_t *map, const char *wall_layers, Error *error);

// Old JSON may leave the type out, but then the layer has the telling key.
bool layer_is_of_type(const json_t *node, const char *type, const char *telling_key);

// Its text is NULL if no script could give it.
LayerName layer_name_of(const json_t *node);

// In all layers together: 32 of the largest. A small file could otherwise take minutes to unpack.
#define MAX_CELLS (INT64_C(32) * 2048 * 2048)

// A whole layer's gids, or a chunk of an infinite one's. Only one is decoded at a time, however
// many layers there are.
typedef struct Block {
    const json_t *node, *layer;
    int64_t x, y, width, height; // in tiles, before the layer's offset
} Block;

// Lists a layer's blocks and adds their cells to `*total`, decoding nothing. `map` gives the size
// of a layer that does not state its own. The caller frees `*blocks` whether or not this succeeds.
bool cells_list_blocks(const json_t *layer, const json_t *map, Block **blocks, int *count,
                       int64_t *total, Error *error);

// Replaces what `cells` holds with exactly width x height gids, four little-endian bytes each.
bool cells_decode(const Documents *documents, const Block *block, Buffer *cells, Error *error);
