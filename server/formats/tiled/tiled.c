#include "server/formats/tiled/tiled.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "common/map/tilemap.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/parse.h"
#include "server/formats/tiled/stamping.h"
#include "server/nav/regions.h"

#include <string.h>

enum {
    SMALLEST_ROOM = 9 // tiles; fewer are only decoration
};

// Where squads start on a map with no spawn, when its rooms lie in a void where nothing is painted.
// The start stays zero if there is no such void.
static void find_start(const TiledReading *reading) {
    Level *level = reading->level;
    BitGrid floor = bitgrid_make(level->width, level->height);
    bool has_void = false;
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            bool is_floor = tile_is_floor(level->tiles[y * level->width + x]);
            bool is_painted = bitgrid_get(&reading->painted, x, y);
            bool is_edge = x == 0 || y == 0 || x == level->width - 1 || y == level->height - 1;
            has_void |= is_floor && !is_painted && is_edge;
            bitgrid_set(&floor, x, y, is_floor && is_painted);
        }
    }
    Regions rooms = has_void ? regions_make(&floor) : (Regions){0};
    int largest = regions_largest(&rooms);
    if (has_void && largest != NO_REGION && rooms.sizes[largest] >= SMALLEST_ROOM) {
        int x;
        int y;
        regions_find_middle(&rooms, largest, &x, &y);
        level->start = vec2_scale(vec2((float)x + 0.5f, (float)y + 0.5f), level->tile_size);
    }
    regions_free(&rooms);
    bitgrid_free(&floor);
}

#define SHAPE_BUDGET INT64_C(130000000) // in figure_cover's units

static bool take_map_property(void *context, const char *name, const char *value, Error *error) {
    TiledReading *reading = context;
    Guess guess = {.typed = name};
    guess_consider(&guess, "wall_layers");
    if (guess.distance > 0 && guess_is_close(&guess)) {
        level_warn(reading->level,
                   "the map's property '%.40s' does nothing; did you mean 'wall_layers'?", name);
    } else if (text_equal_folded(name, "wall_layers")) {
        free(reading->wall_layers);
        reading->wall_layers = value[strspn(value, ", \t\r\n")] ? alloc_text(value) : NULL;
    } else if (text_equal_folded(name, "tile_size")) {
        if (!node_parse_number(value, &reading->exact_tile_size, NULL)) {
            return FAIL(error,
                        "the property tile_size is '%.40s'; it must be a number, such as 0.5",
                        value);
        }
    }
    return true;
}

static bool read_header(TiledReading *reading) {
    const json_t *map = reading->map;
    Error *error = reading->error;
    const char *orientation = node_text(map, "orientation");
    if (orientation[0] && strcmp(orientation, "orthogonal") != 0) {
        return FAIL(error, "the orientation is %.40s; only orthogonal maps can be played",
                    orientation);
    }
    if (!node_number(map, "tilewidth", &reading->tile.x, error) ||
        !node_number(map, "tileheight", &reading->tile.y, error)) {
        return false;
    }
    if (reading->tile.x < 1 || reading->tile.y < 1) {
        return FAIL(error, "tilewidth and tileheight must each be 1 or more");
    }
    return properties_visit(json_object_get(map, "properties"), take_map_property, reading, error);
}

static bool stamp_layers(TiledReading *reading) {
    reading->painted = bitgrid_make(reading->level->width, reading->level->height);
    for (int i = 0; i < reading->layers.count; i++) {
        const Layer *layer = &reading->layers.all[i];
        if (!(layer->has_tiles ? tile_layers_stamp(reading, layer)
                               : object_layers_stamp(reading, layer))) {
            return false;
        }
    }
    object_layers_finish(reading, marks_settle(reading->level, reading->wall_layers != NULL,
                                               reading->painted_tiles_have_shapes));
    find_start(reading);
    return true;
}

static bool mentions(Bytes text, const char *word) {
    return memmem(text.data, text.size, word, strlen(word));
}

bool tiled_is_likely(Bytes text) {
    text = text_trim(text);
    return text.size > 0 && (text.data[0] == '<' || text.data[0] == '{');
}

bool tiled_is_map(Bytes text) {
    if (text_trim(text).data[0] != '<') {
        return mentions(text, "\"layers\"");
    }
    return !mentions(text, "<html") && (mentions(text, "<map ") || mentions(text, "<map\n") ||
                                        mentions(text, "<map\r") || mentions(text, "<map\t"));
}

// The nesting has been checked by now.
static void name_layers(Level *level, const json_t *group) {
    const json_t *list = json_object_get(group, "layers");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *node = json_array_get(list, i);
        if (layer_name_of(node).text) {
            level_add_layer(level, layer_name_of(node));
        }
        if (layer_is_of_type(node, "group", "layers")) {
            name_layers(level, node);
        }
    }
}

bool tiled_read(Vfs *vfs, Bytes text, const char *path, Level *level, Error *error) {
    TiledReading reading = {.path = path,
                            .exact_tile_size = 1,
                            .level = level,
                            .shape_budget = SHAPE_BUDGET,
                            .error = error};
    reading.documents.vfs = vfs;
    reading.map = parse_text(&reading.documents, text, path, "map", error);
    bool ok = reading.map && read_header(&reading) &&
              layers_read(&reading.layers, reading.map,
                          reading.wall_layers ? reading.wall_layers : "", error) &&
              tilesets_read(&reading.tilesets, &reading.documents, reading.map, path, error) &&
              tile_layers_measure(&reading, node_is_true(reading.map, "infinite")) &&
              stamp_layers(&reading);
    if (ok) {
        name_layers(level, reading.map);
    }
    buffer_free(&reading.cells);
    free(reading.origins);
    bitgrid_free(&reading.painted);
    free(reading.wall_layers);
    free(reading.layers.all);
    tilesets_free(&reading.tilesets);
    documents_free(&reading.documents);
    return ok;
}
