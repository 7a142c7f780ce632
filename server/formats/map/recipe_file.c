#include "server/formats/map/recipe_file.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "common/map/tilemap.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_read.h"
#include "server/generator/generator.h"

#include <string.h>

#define EXTENSION ".recipe.json"
enum {
    MAX_RECIPE_BYTES = 16384,
    MAX_ROSTER = 64,
    LONGEST_NAME = MAX_ITEM_BYTES - (sizeof ".difficulty" - 1),
};

const char *recipe_extension(const char *name) {
    const char *tail = name + strlen(name) - int_min((int)strlen(name), sizeof EXTENSION - 1);
    return text_equal_folded(tail, EXTENSION) ? tail : NULL;
}

const char *recipe_of(const Level *level) {
    return level->object_count > 0 ? level_object_get(level->objects, RECIPE_PROPERTY) : NULL;
}

static bool read_roster(const json_t *root, const char *key, Buffer *roster, Error *error) {
    const json_t *list = NULL;
    if (!json_read_list(root, key, MAX_ROSTER, &list, error)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *units = json_string_value(json_array_get(list, i));
        if (!units || text_trim(text_bytes(units)).size == 0 || strchr(units, ';')) {
            return FAIL(error, "%s[%zu] must be a hostile's units, such as \"rifle:2,blade:1\"",
                        key, i);
        }
        buffer_append(roster, units, strlen(units));
        buffer_append(roster, i + 1 < json_array_size(list) ? ";" : "", 1);
    }
    return !list || roster->size > 0 || FAIL(error, "\"%s\" must have a squad in it", key);
}

static bool follow_choice(const Note *note, const char *const *names, int count, int *choice,
                          Error *error) {
    if (!note->name[0]) {
        return true;
    }
    Guess guess = {.typed = note->text};
    for (int i = 0; i < count; i++) {
        guess_consider(&guess, names[i]);
    }
    *choice = text_find(note->text, names, count);
    return *choice >= 0 || FAIL(error, "the saved value %s cannot be '%.60s'%s", note->name,
                                note->text, guess_hint(&guess).text);
}

static bool read_choices(const json_t *root, const Commission *commission, Recipe *recipe,
                         Error *error) {
    int seed = 1;
    int goal = GOAL_ANY;
    int difficulty = DIFFICULTY_NORMAL;
    bool ok = json_read_int(root, "seed", 0, INT32_MAX, &seed, error) &&
              json_read_choice(root, "goal", GOAL_NAMES, GOAL_COUNT, &goal, error) &&
              json_read_choice(root, "difficulty", DIFFICULTY_NAMES, DIFFICULTY_COUNT, &difficulty,
                               error) &&
              follow_choice(&commission->goal, GOAL_NAMES, GOAL_COUNT, &goal, error) &&
              follow_choice(&commission->difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT,
                            &difficulty, error) &&
              ((!commission->seed.text[0] && commission->seed.number >= 0) ||
               FAIL(error, "the saved value %s must be a number, and not below 0",
                    commission->seed.name));
    recipe->seed = (uint32_t)(commission->seed.name[0] ? commission->seed.number : seed);
    recipe->goal = (MissionGoal)goal;
    recipe->difficulty = (Difficulty)difficulty;
    return ok;
}

static bool make(const char *text, const Commission *commission, Level *level, Error *error) {
    json_t *root = json_parse(text_bytes(text), error);
    Recipe recipe = {.most_squads = 1};
    Buffer rosters[DUTY_COUNT] = {0};
    bool ok =
        root &&
        json_check_keys(
            root,
            "seed goal difficulty guards patrols lookouts reserves bosses supplies squads about",
            error) &&
        read_choices(root, commission, &recipe, error) &&
        json_read_text(root, "supplies", &recipe.supplies, error) &&
        json_read_int(root, "squads", 1, MAX_SCALED_SQUADS, &recipe.most_squads, error);
    for (int duty = 0; ok && duty < DUTY_COUNT; duty++) {
        ok = read_roster(root, DUTY_NAMES[duty], &rosters[duty], error);
        recipe.rosters[duty] = (const char *)rosters[duty].bytes;
    }
    ok = ok && mission_make(&recipe, level, error) &&
         level_object_set(level->objects, RECIPE_PROPERTY, text, error);
    for (int duty = 0; duty < DUTY_COUNT; duty++) {
        buffer_free(&rosters[duty]);
    }
    json_decref(root);
    return ok;
}

bool recipe_read_map(Bytes text, Level *level, Error *error) {
    if (text.size > MAX_RECIPE_BYTES) {
        return FAIL(error, "a recipe is over the limit of %d bytes", MAX_RECIPE_BYTES);
    }
    if (strlen(level->name) > LONGEST_NAME) {
        return FAIL(error, "a generated map's name is over the limit of %d bytes", LONGEST_NAME);
    }
    char *copy = alloc_text_from(text);
    bool ok = make(copy, &(Commission){0}, level, error);
    free(copy);
    return ok;
}

bool recipe_carry_out(const Commission *commission, Level *level, Error *error) {
    if (!recipe_of(level) ||
        !(commission->seed.name[0] || commission->goal.name[0] || commission->difficulty.name[0])) {
        return true;
    }
    Level sample = *level;
    *level = (Level){0};
    TEXT_COPY(level->name, sample.name);
    bool ok =
        make(recipe_of(&sample), commission, level, error) || FAIL_AT(error, "%s", sample.name);
    level_free(&sample);
    return ok;
}

#define ABOUT "Generated: "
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
    if (object->radius != family_row(object->family)->radius) {
        json_array_append_new(properties,
                              property("radius", "float", json_from_float(object->radius)));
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
    add_tiles(&writing, add_layer(&writing, "steps", "#5a4f3a", "stairs"), TILE_STAIRS);
    json_t *objects = add_layer(&writing, "objects", "#d9ae66", NULL);
    for (int i = 0; i < level->object_count; i++) {
        if (level->objects[i].family != FAMILY_OBJECTIVE) {
            add_object(&writing, objects, &level->objects[i]);
        }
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
    return json_pack("{ss+ ss so}", "about", ABOUT, about, "start", level->name, "objectives",
                     objectives);
}

// Releases the value.
static bool save(json_t *value, const char *folder, const char *name, const char *ending,
                 Error *error) {
    char *text = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    Path path;
    bool ok = path_format(&path, error, "%s/%s%s", folder, name, ending) &&
              file_replace(path.text, (Bytes){(const uint8_t *)text, strlen(text)}, error);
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
           save(settings_json(level, about), folder, "world", ".json", error) &&
           save(map_json(level), folder, level->name, ".tmj", error);
}
