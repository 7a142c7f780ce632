// Tile layers and image layers become grids of cells, and tile objects become pieces.
#include "server/formats/tiled/art.h"

#include "common/base/text.h"
#include "server/formats/tiled/art_tiles.h"
#include "server/formats/tiled/layers.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/objects.h"
#include "server/formats/tiled/parse.h"

#include <assert.h>
#include <math.h>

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

static bool add_named_layer(ArtReading *reading, ArtLayer layer, const TileSheet *sheet) {
    bool ok = art_list_add_layer(reading->list, layer, reading->error);
    for (int link = sheet->lineage; ok && reading->wanted_layers && link;
         link = reading->lineages[link - 1].parent) {
        LayerName name = reading->lineages[link - 1].name;
        ok = !name.text || art_list_add_name(reading->list, name, reading->error);
    }
    return ok;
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
    if (!add_named_layer(reading, layer, sheet)) {
        return false;
    }
    filling->layer = &reading->list->layers[reading->list->layer_count - 1];
    return take_blocks(filling);
}

static bool add_tile_layer(ArtReading *reading, const TileSheet *sheet) {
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

static bool add_image_layer(ArtReading *reading, const TileSheet *sheet) {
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
    if (!add_named_layer(reading, layer, sheet)) {
        return false;
    }
    for (uint32_t i = 0; i < layer.width * layer.height; i++) {
        reading->list->layers[reading->list->layer_count - 1].cells[i] = found.cell;
    }
    return true;
}

#define SAME_PLACE 0.01f // units

typedef struct Placed {
    ArtPiece piece;
    double y; // as the editor has it
    double opacity;
    int order;
} Placed;

typedef struct Collecting {
    ArtReading *reading;
    ObjectContext context;
    Placed *all;
    int count;
} Collecting;

static FamilyId family_of(const TiledObject *object) {
    char *class_name = text_trimmed_copy(object->class_name);
    char *name = text_trimmed_copy(object->name);
    FamilyId family = family_find(class_name[0] ? class_name : name);
    FREE_ALL(class_name, name);
    return family;
}

static Vec2 between(Point from, Point to) {
    return vec2((float)(to.x - from.x), (float)(to.y - from.y));
}

// The level has its objects in the file's order, less some, so each search starts at the last.
static uint32_t find_from(const Level *level, FamilyId family, Vec2 at, int *next, int end) {
    for (int i = *next; i < end; i++) {
        if (level->objects[i].family == family &&
            vec2_within(level->objects[i].at, at, SAME_PLACE)) {
            *next = i + 1;
            return (uint32_t)i + 1;
        }
    }
    return 0;
}

// The picture of a secret one is put at the map's corner, so that it does not tell where that is.
static void find_in_level(ArtReading *reading, const TiledObject *object, FamilyId family,
                          ArtPiece *piece) {
    const Level *level = reading->level;
    Vec2 pixels = between(reading->origin, figure_centre(&object->figure));
    Vec2 scale = reading->list->pixels_per_unit;
    Vec2 at = {pixels.x / scale.x, pixels.y / scale.y};
    if (!family && !object->class_name[0] && !object->name[0]) {
        return;
    }
    piece->object = find_from(level, family, at, &reading->next_object, reading->first_secret);
    if (!piece->object && family_row(family)->has_traits) {
        piece->object = find_from(level, family, at, &reading->next_secret, level->object_count);
        piece->corner = piece->object ? vec2_sub(piece->corner, pixels) : piece->corner;
    }
}

static bool take_object(Collecting *collecting, const TiledObject *object, double y,
                        double opacity) {
    ArtReading *reading = collecting->reading;
    if (!object->tileset || object->is_hidden || object->figure.count != 4) {
        return true;
    }
    FamilyId family = family_of(object);
    bool is_secret = family_row(family)->is_squad || family == FAMILY_ROUTE;
    Found found = {0};
    if (!(is_secret && reading->is_for_players) &&
        !art_tiles_find(reading, object->tileset, object->tile_id, &found)) {
        return false;
    }
    if (found.cell) {
        const Point *corners = object->figure.points;
        Placed placed = {{found.cell | (object->gid & CELL_FLIPS),
                          between(reading->origin, corners[0]), between(corners[0], corners[1]),
                          between(corners[0], corners[3]), .object = 0},
                         y,
                         fmin(fmax(opacity, 0), 1),
                         collecting->count};
        find_in_level(reading, object, family, &placed.piece);
        *APPEND(collecting->all, collecting->count) = placed;
    }
    return true;
}

static bool visit_object(void *context, const json_t *node, Error *error) {
    Collecting *collecting = context;
    TiledObject object;
    double y = 0;
    double opacity = 1;
    bool ok = object_read(&collecting->context, node, &object, error) &&
              node_number(node, "y", &y, error) && node_number(node, "opacity", &opacity, error) &&
              take_object(collecting, &object, y, opacity);
    object_free(&object);
    return ok;
}

static int top_down(const void *a, const void *b) {
    const Placed *first = a;
    const Placed *second = b;
    return first->y < second->y ? -1 : first->y > second->y ? 1 : first->order - second->order;
}

static bool add_object_layer(ArtReading *reading, const TileSheet *sheet) {
    Collecting collecting = {reading, .context = {&reading->documents, &reading->tilesets,
                                                  reading->path, sheet->offset}};
    bool ok = parse_each_object(&reading->documents, sheet->node, visit_object, &collecting,
                                reading->error);
    if (ok && collecting.count > 0 && strcmp(node_text(sheet->node, "draworder"), "index") != 0) {
        qsort(collecting.all, (size_t)collecting.count, sizeof(Placed), top_down);
    }
    for (int i = 0; ok && i < collecting.count; i++) {
        const Placed *placed = &collecting.all[i];
        if (i == 0 || placed->opacity != placed[-1].opacity) { // only a layer has one
            TileSheet faded = *sheet;
            faded.tint[3] *= placed->opacity;
            ArtLayer layer = sheet_layer(reading, &faded);
            layer.corner = vec2(0, 0); // each piece has its own
            ok = add_named_layer(reading, layer, sheet);
        }
        ok = ok && art_list_add_piece(reading->list, placed->piece, reading->error);
    }
    free(collecting.all);
    return ok;
}

typedef struct Sheets {
    TileSheet *all; // bottom first, and no groups
    int count;
} Sheets;

static bool is_wanted(const ArtReading *reading, const char *name) {
    bool is = false;
    for (const char *const *wanted = reading->wanted_layers; name && wanted && *wanted; wanted++) {
        is |= strcmp(*wanted, name) == 0;
    }
    return is;
}

// `sheet` starts as a copy of its group.
static bool read_sheet(ArtReading *reading, TileSheet *sheet) {
    const json_t *node = sheet->node;
    Point offset = {0, 0};
    double opacity = 1;
    uint32_t tint = NO_TINT;
    art_parse_colour(node_text(node, "tintcolor"), &tint);
    // Before Tiled 0.15, an image layer had a position and no offset.
    bool is_old =
        layer_is_of_type(node, "imagelayer", "image") && !json_object_get(node, "offsetx");
    if (!node_number(node, is_old ? "x" : "offsetx", &offset.x, reading->error) ||
        !node_number(node, is_old ? "y" : "offsety", &offset.y, reading->error) ||
        !node_number(node, "opacity", &opacity, reading->error)) {
        return false;
    }
    sheet->offset = (Point){sheet->offset.x + offset.x, sheet->offset.y + offset.y};
    for (int i = 0; i < 3; i++) {
        sheet->tint[i] *= (tint >> (16 - 8 * i) & UINT8_MAX) / 255.0;
    }
    sheet->tint[3] *= (tint >> 24) / 255.0 * fmin(fmax(opacity, 0), 1);
    sheet->mode = node_text(node, "mode")[0] && strcmp(node_text(node, "mode"), "normal") != 0
                      ? node_text(node, "mode")
                      : sheet->mode;
    sheet->is_over = properties_switch(node, "over", sheet->is_over);
    LayerName name = layer_name_of(node);
    *APPEND(reading->lineages, reading->lineage_count) = (Lineage){name, sheet->lineage};
    sheet->lineage = reading->lineage_count;
    sheet->is_hidden |= (!name.is_shown && !is_wanted(reading, name.text)) ||
                        (reading->is_for_players && !properties_switch(node, "art", true));
    return true;
}

// The documents' own limit on nesting bounds this recursion.
static bool list_sheets(ArtReading *reading, const TileSheet *group, Sheets *sheets) {
    const json_t *list = json_object_get(group->node, "layers");
    for (size_t i = 0; i < json_array_size(list); i++) {
        TileSheet sheet = *group;
        sheet.node = json_array_get(list, i);
        if (!read_sheet(reading, &sheet)) {
            return node_fail_at(sheet.node, "layer", reading->error);
        }
        if (!layer_is_of_type(sheet.node, "group", "layers")) {
            *APPEND(sheets->all, sheets->count) = sheet;
        } else if (!list_sheets(reading, &sheet, sheets)) {
            return false;
        }
    }
    return true;
}

static bool measure(ArtReading *reading, const Sheets *sheets) {
    const Level *level = reading->level;
    Point *tile = &reading->tile;
    if (!node_number(reading->map, "tilewidth", &tile->x, reading->error) ||
        !node_number(reading->map, "tileheight", &tile->y, reading->error)) {
        return false;
    }
    if (fmin(tile->x, tile->y) < 1 || fmax(tile->x, tile->y) > (double)MAX_IMAGE_SIDE) {
        return FAIL(reading->error, "a cell must be from 1 to %d pixels a side", MAX_IMAGE_SIDE);
    }
    reading->origin = (Point){level->origin_column * tile->x, level->origin_row * tile->y};
    reading->list->pixels_per_unit =
        vec2((float)tile->x / level->tile_size, (float)tile->y / level->tile_size);
    Point low = {0, 0};
    Point high = {0, 0};
    for (int i = 0; i < sheets->count; i++) {
        Point offset = sheets->all[i].offset;
        low = (Point){fmin(low.x, floor(offset.x)), fmin(low.y, floor(offset.y))};
        high = (Point){fmax(high.x, ceil(offset.x)), fmax(high.y, ceil(offset.y))};
    }
    reading->canvas = (Box){{(float)low.x, (float)low.y},
                            {(float)ceil(high.x + level->width * tile->x),
                             (float)ceil(high.y + level->height * tile->y)}};
    return true;
}

static bool add_sheet(ArtReading *reading, const TileSheet *sheet) {
    const json_t *node = sheet->node;
    if (sheet->mode) {
        findings_add(reading->gathering->warnings,
                     "%s: the layer '%.60s' is drawn plainly, and not in its blend mode '%.30s'",
                     path_file_name(reading->path), node_text(node, "name"), sheet->mode);
    }
    bool ok = layer_is_of_type(node, "tilelayer", "data")     ? add_tile_layer(reading, sheet)
              : layer_is_of_type(node, "imagelayer", "image") ? add_image_layer(reading, sheet)
                                                              : add_object_layer(reading, sheet);
    return ok || node_fail_at(node, "layer", reading->error);
}

// It goes under the lowest layer, if there is one.
static bool add_background(ArtReading *reading, uint32_t colour) {
    ArtList *list = reading->list;
    Vec2 size = vec2_sub(reading->canvas.high, reading->canvas.low);
    ArtLayer layer = {.corner = reading->canvas.low,
                      .cell_size = size,
                      .width = 1,
                      .height = 1,
                      .tint = colour << 8 | colour >> 24};
    if (!gathering_add_white(reading->gathering, list, reading->error) ||
        !art_list_add_tile(
            list, (ArtTile){(uint32_t)list->file_count - 1, .width = 1, .height = 1, .size = size},
            NULL, reading->error) ||
        !art_list_add_layer(list, layer, reading->error)) {
        return false;
    }
    layer = list->layers[list->layer_count - 1];
    layer.cells[0] = (uint32_t)list->tile_count;
    memmove(list->layers + 1, list->layers, (size_t)(list->layer_count - 1) * sizeof layer);
    list->layers[0] = layer;
    return true;
}

bool tiled_read_art(const TiledArtDesc *desc, TiledArt *art, Error *error) {
    *art = (TiledArt){0};
    int first_secret = desc->level->object_count - desc->secret_count;
    ArtReading reading = {desc->path,
                          desc->level,
                          desc->gathering,
                          desc->is_for_players,
                          .cells_by_tile = json_object(),
                          .wanted_layers = desc->wanted_layers,
                          .first_secret = first_secret,
                          .next_secret = first_secret,
                          .list = &art->list,
                          .error = error};
    reading.documents.vfs = desc->gathering->vfs;
    reading.map = parse_text(&reading.documents, desc->text, desc->path, "map", error);
    TileSheet whole = {reading.map, .tint = {1, 1, 1, 1},
                       .is_hidden =
                           desc->is_for_players && !properties_switch(reading.map, "art", true)};
    Sheets sheets = {0};
    bool ok =
        reading.map &&
        tilesets_read(&reading.tilesets, &reading.documents, reading.map, desc->path, error) &&
        list_sheets(&reading, &whole, &sheets) && measure(&reading, &sheets);
    for (int i = 0; ok && i < sheets.count; i++) {
        const TileSheet *sheet = &sheets.all[i];
        ok = sheet->is_hidden || sheet->tint[3] == 0 || add_sheet(&reading, sheet);
    }
    uint32_t colour;
    if (ok && art->list.layer_count > 0 &&
        art_parse_colour(node_text(reading.map, "backgroundcolor"), &colour)) {
        if (desc->is_for_players) {
            ok = add_background(&reading, colour);
        } else {
            findings_add(desc->gathering->warnings,
                         "%s: players see its backgroundcolor, which this picture, like Tiled's "
                         "own, leaves clear",
                         path_file_name(desc->path));
        }
    }
    art->canvas = reading.canvas;
    art->has_holes = reading.has_holes;
    FREE_ALL(sheets.all, reading.lineages);
    json_decref(reading.cells_by_tile);
    tilesets_free(&reading.tilesets);
    documents_free(&reading.documents);
    return ok;
}
