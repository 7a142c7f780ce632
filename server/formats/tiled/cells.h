// A tile layer's gids. Only one block of them is decoded at a time, however many layers there are.
#pragma once

#include "server/formats/tiled/documents.h"

// In all layers together: 32 of the largest. A small file could otherwise take minutes to unpack.
#define MAX_CELLS (INT64_C(32) * 2048 * 2048)

// A whole layer, or a chunk of an infinite one.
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
