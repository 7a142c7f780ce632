#include "server/formats/map/mission_file.h"

#include "common/base/text.h"
#include "common/map/tilemap.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "protocol/codec/json_form.h"

#include <string.h>

#define ABOUT "Generated: "
#define RULES                                                                          \
    "{\"notice_time\": 1.2, \"clue_range\": 6, \"step_noise\": 4, \"alarm_time\": 4, " \
    "\"alarm_lasts\": 600}"
#define SCRIPT                                    \
    "local mission = require \"missions.play\"\n" \
    "mission.begin(function(outcome)\n"           \
    "  if outcome.won then\n"                     \
    "    sortie.win(0, outcome.reason)\n"         \
    "  else\n"                                    \
    "    sortie.lose(outcome.reason)\n"           \
    "    sortie.after(8, mission.restart)\n"      \
    "  end\n"                                     \
    "end)\n"

enum {
    PIXELS_A_TILE = 8,
    MAX_SETTINGS_BYTES = 1 << 20
};

typedef struct Writing {
    const Level *level;
    json_t *layers;
    int last_id;
} Writing;

static json_t *property(const char *name, const char *type, json_t *value) {
    return json_pack("{ss ss so}", "name", name, "type", type, "value", value);
}

static json_t *add_layer(Writing *writing, const char *name, const char *colour, const char *mark) {
    json_t *objects = json_array();
    json_t *properties = mark ? json_pack("[o]", property(mark, "bool", json_true())) : NULL;
    json_array_append_new(writing->layers,
                          json_pack("{ss ss si ss sb si si si so so*}", "type", "objectgroup",
                                    "name", name, "id", (int)json_array_size(writing->layers) + 1,
                                    "color", colour, "visible", true, "opacity", 1, "x", 0, "y", 0,
                                    "objects", objects, "properties", properties));
    return objects;
}

static json_t *pixels(const Writing *writing, float units) {
    return json_real((double)units / writing->level->tile_size * (double)PIXELS_A_TILE);
}

static json_t *add_shape(Writing *writing, json_t *objects, Box box) {
    json_t *shape = json_pack(
        "{si so so so so si sb}", "id", ++writing->last_id, "x", pixels(writing, box.low.x), "y",
        pixels(writing, box.low.y), "width", pixels(writing, box.high.x - box.low.x), "height",
        pixels(writing, box.high.y - box.low.y), "rotation", 0, "visible", true);
    json_array_append_new(objects, shape);
    return shape;
}

static int run_length(const uint8_t *row, int most, Tile tile) {
    int length = 0;
    while (length < most && row[length] == tile) {
        length++;
    }
    return length;
}

// As rectangles: each as wide as it can be, and then as tall.
static void add_tiles(Writing *writing, json_t *objects, Tile tile) {
    const Level *level = writing->level;
    size_t size = (size_t)level->width * (size_t)level->height;
    uint8_t *left = memcpy(ALLOC(uint8_t, size), level->tiles, size);
    for (int i = 0; i < (int)size; i++) {
        int width = run_length(left + i, level->width - i % level->width, tile);
        TileBox tiles = {i % level->width, i / level->width, i % level->width + width - 1,
                         i / level->width - 1};
        for (int row = i;
             width > 0 && row < (int)size && run_length(left + row, width, tile) == width;
             row += level->width) {
            memset(left + row, TILE_EMPTY, (size_t)width);
            tiles.bottom++;
        }
        if (width > 0) {
            add_shape(writing, objects, box_of_tiles(tiles, level->tile_size));
        }
    }
    free(left);
}

static void add_object(Writing *writing, json_t *objects, const LevelObject *object) {
    Box box = {object->at, object->at};
    if (object->outline.corners > 0) {
        outline_bounds(&object->outline, &box.low, &box.high);
    }
    json_t *shape = add_shape(writing, objects, box);
    json_t *properties = json_array();
    for (int i = 0; i < object->property_count; i++) {
        json_array_append_new(properties, property(object->properties[i].name, "string",
                                                   json_string(object->properties[i].value)));
    }
    json_t *line = object->outline.count > 0 && object->outline.corners == 0 ? json_array() : NULL;
    for (int i = 0; line && i < object->outline.count; i++) {
        Vec2 offset = vec2_sub(object->outline.points[i], object->at);
        json_array_append_new(line, json_pack("{so so}", "x", pixels(writing, offset.x), "y",
                                              pixels(writing, offset.y)));
    }
    json_object_update_new(shape,
                           json_pack("{ss ss so so* so*}", "type", object->type, "name",
                                     object->name, "properties", properties, "polyline", line,
                                     "point", object->outline.count == 0 ? json_true() : NULL));
}

static json_t *map_json(const Level *level) {
    Writing writing = {level, .layers = json_array()};
    add_tiles(&writing, add_layer(&writing, "collision", "#6b7b92", NULL), TILE_WALL);
    add_tiles(&writing, add_layer(&writing, "cover", "#2f6f8f", "low"), TILE_LOW);
    json_t *objects = add_layer(&writing, "objects", "#d9ae66", NULL);
    for (int i = 0; i < level->object_count; i++) {
        add_object(&writing, objects, &level->objects[i]);
    }
    return json_pack("{ss ss ss sb si si si si si si s[o] s[] so}", "type", "map", "version",
                     "1.10", "orientation", "orthogonal", "infinite", false, "width", level->width,
                     "height", level->height, "tilewidth", PIXELS_A_TILE, "tileheight",
                     PIXELS_A_TILE, "nextobjectid", writing.last_id + 1, "nextlayerid",
                     (int)json_array_size(writing.layers) + 1, "properties",
                     property("tile_size", "float", json_real(level->tile_size)), "tilesets",
                     "layers", writing.layers);
}

static json_t *settings_json(const Level *level, const char *about) {
    json_t *objectives = json_array();
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if (object->family == FAMILY_OBJECTIVE) {
            json_array_append_new(
                objectives, json_pack("{ss ss ss so}", "text", level_object_get(object, "text"),
                                      "done", level_object_get(object, "done"), "map", level->name,
                                      "at", json_from_point(object->at)));
        }
    }
    json_array_append_new(objectives, json_pack("{ss}", "text", "Mission accomplished."));
    return json_pack("{ss+ ss so so}", "about", ABOUT, about, "start", level->name, "objectives",
                     objectives, "rules", json_loads(RULES, 0, NULL));
}

static bool save(const char *text, const char *folder, const char *name, const char *ending,
                 Error *error) {
    Path path;
    return path_format(&path, error, "%s/%s%s", folder, name, ending) &&
           file_replace(path.text, text_bytes(text), error);
}

// Releases the value.
static bool save_json(json_t *value, const char *folder, const char *name, const char *ending,
                      Error *error) {
    char *text = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    bool ok = save(text, folder, name, ending, error);
    free(text);
    json_decref(value);
    return ok;
}

static bool check_folder(const char *folder, Error *error) {
    Folder files = {0};
    Buffer settings = {0};
    Path path;
    bool ok = folder_make(folder, error) && folder_list(folder, &files, error) &&
              path_format(&path, error, "%s/world.json", folder);
    bool is_generated = ok && file_read(path.text, MAX_SETTINGS_BYTES, &settings, &(Error){0}) &&
                        settings.size > 0 &&
                        memmem(settings.bytes, settings.size, "\"" ABOUT, strlen(ABOUT) + 1);
    ok =
        ok && (files.count == 0 || is_generated ||
               FAIL(error, "%s has other files in it; give a new folder, or one that was generated",
                    folder));
    folder_free(&files);
    buffer_free(&settings);
    return ok;
}

bool mission_save(const Level *level, const char *about, const char *folder, Error *error) {
    return check_folder(folder, error) &&
           save_json(settings_json(level, about), folder, "world", ".json", error) &&
           save_json(map_json(level), folder, level->name, ".tmj", error) &&
           save(SCRIPT, folder, level->name, ".lua", error);
}
