#include "server/formats/tiled/cells.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/reading.h"

enum {
    CACHED_STAMPS = 1024,
    FARTHEST_OFFSET = 1 << 28
};

// One row of a block, and where it lies among the editor's columns and rows.
typedef struct Row {
    const uint8_t *cells;
    int64_t x, y, count;
} Row;

typedef void RowVisitor(void *context, const Row *row);

static uint32_t gid_in(const Row *row, int64_t index) {
    const uint8_t *bytes = row->cells + 4 * index;
    return (bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
            (uint32_t)bytes[3] << 24) &
           GID_MASK;
}

static int64_t whole_tiles(double pixels, double tile) {
    return (int64_t)fmax(-FARTHEST_OFFSET, fmin(floor(pixels / tile + 0.5), FARTHEST_OFFSET));
}

// With no visitor, it only counts the cells.
static bool each_row(Reading *reading, const Layer *layer, int64_t *total, RowVisitor *visit,
                     void *context) {
    Block *blocks = NULL;
    int count = 0;
    bool ok = cells_list_blocks(layer->node, reading->map, &blocks, &count, total, reading->error);
    for (int i = 0; ok && visit && i < count; i++) {
        const Block *block = &blocks[i];
        ok = cells_decode(&reading->documents, block, &reading->cells, reading->error);
        for (int64_t y = 0; ok && block->width > 0 && y < block->height; y++) {
            visit(context, &(Row){reading->cells.bytes + 4 * y * block->width,
                                  block->x + whole_tiles(layer->offset_x, reading->tile.x),
                                  block->y + y + whole_tiles(layer->offset_y, reading->tile.y),
                                  block->width});
        }
    }
    free(blocks);
    return ok || node_fail_at(layer->node, "layer", reading->error);
}

static bool each_layer(Reading *reading, RowVisitor *visit, void *context) {
    int64_t total = 0;
    for (int i = 0; i < reading->layers.count; i++) {
        if (reading->layers.all[i].has_tiles &&
            !each_row(reading, &reading->layers.all[i], &total, visit, context)) {
            return false;
        }
    }
    return true;
}

typedef struct Box {
    int64_t left, top, right, bottom; // inclusive
} Box;

static void grow_to_painted(void *context, const Row *row) {
    Box *box = context;
    int64_t first = 0;
    int64_t last = row->count - 1;
    while (first <= last && !gid_in(row, first)) {
        first++;
    }
    while (last > first && !gid_in(row, last)) {
        last--;
    }
    if (first <= last) {
        box->left = row->x + first < box->left ? row->x + first : box->left;
        box->right = row->x + last > box->right ? row->x + last : box->right;
        box->top = row->y < box->top ? row->y : box->top;
        box->bottom = row->y > box->bottom ? row->y : box->bottom;
    }
}

bool tile_layers_measure(Reading *reading, bool infinite) {
    Error *error = reading->error;
    if (!infinite) {
        int64_t width = -1;
        int64_t height = -1;
        return node_integer(reading->map, "width", 0, INT64_MAX / 2, &width, error) &&
               node_integer(reading->map, "height", 0, INT64_MAX / 2, &height, error) &&
               level_set_size(reading->level, width, height, (float)reading->exact_tile_size,
                              error) &&
               each_layer(reading, NULL, NULL);
    }
    Box box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    if (!each_layer(reading, NULL, NULL) || !each_layer(reading, grow_to_painted, &box)) {
        return false;
    }
    if (box.left > box.right) {
        return FAIL(error, "an infinite map is as large as its painted tiles, and this has none");
    }
    reading->level->origin_column = (int)box.left;
    reading->level->origin_row = (int)box.top;
    return level_set_size(reading->level, box.right - box.left + 1, box.bottom - box.top + 1,
                          (float)reading->exact_tile_size, error);
}

typedef struct Stamper {
    const Reading *reading;
    const Layer *layer;
    uint32_t orphan; // a gid of no tileset
    // Looking a gid up is slow, and a layer has few.
    uint32_t gids[CACHED_STAMPS];
    Stamp stamps[CACHED_STAMPS];
} Stamper;

static Stamp stamp_of(Stamper *stamper, uint32_t gid) {
    const Tilesets *tilesets = &stamper->reading->tilesets;
    if (stamper->gids[gid % CACHED_STAMPS] != gid) {
        const TilesetUse *use = tilesets_use_of(tilesets, gid);
        stamper->orphan = use ? stamper->orphan : gid;
        stamper->gids[gid % CACHED_STAMPS] = gid;
        stamper->stamps[gid % CACHED_STAMPS] =
            marks_of_tile(stamper->layer, tilesets_tile(tilesets, use, gid));
    }
    return stamper->stamps[gid % CACHED_STAMPS];
}

// What an offset has moved off a finite map is dropped.
static void stamp_row(void *context, const Row *row) {
    Level *level = ((Stamper *)context)->reading->level;
    int64_t left = row->x - level->origin_column;
    int64_t y = row->y - level->origin_row;
    int64_t end = y < 0 || y >= level->height        ? 0
                  : row->count < level->width - left ? row->count
                                                     : level->width - left;
    for (int64_t i = left < 0 ? -left : 0, run; i < end; i += run) {
        uint32_t gid = gid_in(row, i);
        for (run = 1; i + run < end && gid_in(row, i + run) == gid;) {
            run++;
        }
        if (gid) {
            marks_stamp(level, (int)(y * level->width + left + i), (int)run,
                        stamp_of(context, gid));
        }
    }
}

bool tile_layers_stamp(Reading *reading, const Layer *layer) {
    Stamper stamper = {.reading = reading, .layer = layer};
    int64_t total = 0;
    bool ok = each_row(reading, layer, &total, stamp_row, &stamper);
    if (stamper.orphan) {
        level_warn(reading->level, "layer '%.60s': gid %u is in no tileset",
                   node_text(layer->node, "name"), stamper.orphan);
    }
    return ok;
}
