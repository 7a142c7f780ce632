#include "server/formats/tiled/art_grids.h"

#include "server/formats/tiled/art_tiles.h"
#include "server/formats/tiled/cells.h"
#include "server/formats/tiled/node.h"

#include <assert.h>

static_assert(GID_FLIPS_X == CELL_FLIPS_X && GID_FLIPS_Y == CELL_FLIPS_Y &&
                  GID_TRANSPOSES == CELL_TRANSPOSES,
              "a cell keeps its gid's flips");

enum {
    REMEMBERED_GIDS = 4096
};

// A layer is gone through twice: to find the box round what shows, and then to fill that.
typedef struct Filling {
    ArtReading *reading;
    Block *blocks;
    int block_count;
    Buffer gids;
    TileBox box;
    ArtLayer *layer; // NULL the first time
    struct {
        uint32_t gid, cell;
    } known[REMEMBERED_GIDS]; // looking a gid up is slow, and a layer has few
} Filling;

static bool find_cell(Filling *filling, uint32_t gid, uint32_t *cell) {
    ArtReading *reading = filling->reading;
    uint32_t place = gid % REMEMBERED_GIDS;
    if (filling->known[place].gid != gid) {
        const TilesetUse *use = tilesets_use_of(&reading->tilesets, gid);
        Found found = {0};
        if (use && !art_tiles_find(reading, &reading->tilesets.all[use->tileset],
                                   gid - use->first_gid, &found)) {
            return false;
        }
        reading->has_holes |= found.is_missing;
        filling->known[place].gid = gid;
        filling->known[place].cell = found.cell;
    }
    *cell = filling->known[place].cell;
    return true;
}

static bool take_block(Filling *filling, const Block *block) {
    TileBox *box = &filling->box;
    for (int64_t i = 0; i < block->width * block->height; i++) {
        uint32_t gid = (uint32_t)bytes_read_le(filling->gids.bytes + 4 * i, 4);
        uint32_t cell = 0;
        if (gid & GID_MASK && !find_cell(filling, gid & GID_MASK, &cell)) {
            return false;
        }
        if (!cell) {
            continue;
        }
        int x = (int)(block->x + i % block->width);
        int y = (int)(block->y + i / block->width);
        if (filling->layer) {
            filling->layer->cells[(y - box->top) * (int)filling->layer->width + x - box->left] =
                cell | (gid & CELL_FLIPS);
        } else {
            *box = (TileBox){int_min(box->left, x), int_min(box->top, y), int_max(box->right, x),
                             int_max(box->bottom, y)};
        }
    }
    return true;
}

static bool take_blocks(Filling *filling) {
    ArtReading *reading = filling->reading;
    for (int i = 0; i < filling->block_count; i++) {
        const Block *block = &filling->blocks[i];
        if (!cells_decode(&reading->documents, block, &filling->gids, reading->error) ||
            !take_block(filling, block)) {
            return false;
        }
    }
    return true;
}

static bool add_layer(Filling *filling, const TileSheet *sheet) {
    ArtReading *reading = filling->reading;
    const char *order = node_text(reading->map, "renderorder");
    TileBox box = filling->box;
    TileSheet moved = *sheet;
    moved.offset.x += box.left * reading->tile.x;
    moved.offset.y += box.top * reading->tile.y;
    ArtLayer layer = sheet_layer(reading, &moved);
    layer.width = (uint32_t)(box.right - box.left + 1);
    layer.height = (uint32_t)(box.bottom - box.top + 1);
    layer.goes_left = strstr(order, "left") != NULL;
    layer.goes_up = strstr(order, "up") != NULL;
    if (!art_list_add_layer(reading->list, layer, reading->error)) {
        return false;
    }
    filling->layer = &reading->list->layers[reading->list->layer_count - 1];
    return take_blocks(filling);
}

bool art_grids_add_tiles(ArtReading *reading, const TileSheet *sheet) {
    Filling filling = {reading, .box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}};
    bool ok = cells_list_blocks(sheet->node, reading->map, &filling.blocks, &filling.block_count,
                                &reading->cell_total, reading->error) &&
              take_blocks(&filling) &&
              (filling.box.left > filling.box.right || add_layer(&filling, sheet));
    free(filling.blocks);
    buffer_free(&filling.gids);
    return ok;
}

// Moves `start` back by whole copies to before `low`, and says how many reach `high` from there.
static uint32_t repeat(float *start, float size, float low, float high) {
    *start -= ceilf((*start - low) / size) * size;
    return (uint32_t)float_clamp(ceilf((high - *start) / size), 1, (float)MAX_LAYER_SIDE + 1);
}

bool art_grids_add_image(ArtReading *reading, const TileSheet *sheet) {
    Found found;
    if (!art_tiles_find_image(reading, sheet->node, &found)) {
        return false;
    }
    reading->has_holes |= found.is_missing;
    if (!found.cell) {
        return true;
    }
    Box canvas = reading->canvas;
    ArtLayer layer = sheet_layer(reading, sheet);
    layer.cell_size = reading->list->tiles[found.cell - 1].size;
    layer.width = node_is_true(sheet->node, "repeatx")
                      ? repeat(&layer.corner.x, layer.cell_size.x, canvas.low.x, canvas.high.x)
                      : 1;
    layer.height = node_is_true(sheet->node, "repeaty")
                       ? repeat(&layer.corner.y, layer.cell_size.y, canvas.low.y, canvas.high.y)
                       : 1;
    if (!art_list_add_layer(reading->list, layer, reading->error)) {
        return false;
    }
    for (uint32_t i = 0; i < layer.width * layer.height; i++) {
        reading->list->layers[reading->list->layer_count - 1].cells[i] = found.cell;
    }
    return true;
}
