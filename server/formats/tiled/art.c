#include "server/formats/tiled/art.h"

#include "server/formats/tiled/art_grids.h"
#include "server/formats/tiled/art_pieces.h"
#include "server/formats/tiled/art_tiles.h"
#include "server/formats/tiled/layers.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/parse.h"

typedef struct Sheets {
    TileSheet *all; // bottom first, and no groups
    int count;
} Sheets;

// `sheet` starts as a copy of its group.
static bool read_sheet(const ArtReading *reading, TileSheet *sheet) {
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
    sheet->is_hidden |=
        node_is_hidden(node) || (reading->is_for_players && !properties_switch(node, "art", true));
    return true;
}

// The documents' own limit on nesting bounds this recursion.
static bool list_sheets(const ArtReading *reading, const TileSheet *group, Sheets *sheets) {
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
    bool ok = layer_is_of_type(node, "tilelayer", "data")     ? art_grids_add_tiles(reading, sheet)
              : layer_is_of_type(node, "imagelayer", "image") ? art_grids_add_image(reading, sheet)
                                                              : art_pieces_add(reading, sheet);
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
    ArtReading reading = {desc->path,
                          desc->level,
                          desc->gathering,
                          desc->is_for_players,
                          .cells_by_tile = json_object(),
                          .list = &art->list,
                          .error = error};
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
    free(sheets.all);
    json_decref(reading.cells_by_tile);
    tilesets_free(&reading.tilesets);
    documents_free(&reading.documents);
    return ok;
}
