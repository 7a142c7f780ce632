#include "server/formats/map/map_file.h"

#include "common/base/text.h"
#include "common/map/tilemap.h"
#include "protocol/codec/json_form.h"
#include "server/formats/json_fields.h"
#include "server/formats/map/arena.h"
#include "server/formats/map/openings_file.h"
#include "server/formats/map/plan_file.h"
#include "server/formats/map/recipe_file.h"
#include "server/formats/map/text_grid.h"
#include "server/formats/tiled/tiled.h"
#include "server/sim/flags.h"

#include <string.h>

static void map_log_warnings_from(const Level *level, int first, const char *path, const Log *log) {
    for (int i = first; i < int_min(level->warning_count, MAX_LEVEL_WARNINGS); i++) {
        log_line(log, LOG_WARNING, "%s: %s", path, level->warnings[i].text);
    }
    int told = int_max(first, MAX_LEVEL_WARNINGS);
    if (level->warning_count > told) {
        log_line(log, LOG_WARNING, "%s: and %d more", path, level->warning_count - told);
    }
}

static int map_count_tiles(const Level *level, int tile) {
    int count = 0;
    for (int i = 0; i < level->width * level->height; i++) {
        count += level->tiles[i] == tile;
    }
    return count;
}

void map_name_after_file(Level *level, const char *path) {
    TEXT_COPY(level->name, path_file_name(path));
    char *extension = (char *)plan_extension(level->name);
    extension = extension ? extension : (char *)recipe_extension(level->name);
    extension = extension ? extension : strrchr(level->name, '.');
    if (extension && extension != level->name) {
        *extension = '\0';
    }
    text_make_plain(level->name);
}

static bool has_floor_under_it(const Level *level, const LevelObject *door) {
    TileBox tiles = level_door_tiles(level, door);
    bool has = false;
    for (int y = tiles.top; y <= tiles.bottom && !has; y++) {
        for (int x = tiles.left; x <= tiles.right; x++) {
            has |= tile_is_floor(level->tiles[y * level->width + x]);
        }
    }
    return has;
}

static void warn_of_misplaced_objects(Level *level, int first) {
    for (int i = first; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        int x = floor_to_int(object->at.x / level->tile_size);
        int y = floor_to_int(object->at.y / level->tile_size);
        bool outside = x < 0 || y < 0 || x >= level->width || y >= level->height;
        bool needs_floor = object->family == FAMILY_SPAWN || object->family == FAMILY_TARGET;
        if (needs_floor && (outside || !tile_is_floor(level->tiles[y * level->width + x]))) {
            level_warn(level, "%s is %s, and will be moved to the nearest floor",
                       level_object_key(level, object).text,
                       outside ? "outside the map" : "in a wall");
        } else if (outside && object->family != FAMILY_UNKNOWN) {
            level_warn(level, "%s is outside the map", level_object_key(level, object).text);
        } else if (object->family == FAMILY_DOOR && !has_floor_under_it(level, object)) {
            level_warn(level, "%s is in a wall, so nobody can pass it; leave floor under a door",
                       level_object_key(level, object).text);
        }
    }
}

static void warn_of_shared_keys(Level *level, int first_new) {
    Flags keys = {0};
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if ((!level_object_is_consumed(object) && object->family != FAMILY_DOOR) ||
            flags_set(&keys, level_object_key(level, object).text) || i < first_new) {
            continue;
        }
        ObjectKey key = level_object_key(level, object);
        const LevelObject *first = level->objects;
        while (level->warning_count < MAX_LEVEL_WARNINGS &&
               strcmp(level_object_key(level, first).text, key.text) != 0) {
            first++;
        }
        level_warn(level, "'%s' and '%s' share the key %s, so using one uses up both", first->name,
                   object->name, key.text);
    }
    flags_free(&keys);
}

static void warn_of_objects(Level *level, int first) {
    warn_of_misplaced_objects(level, first);
    warn_of_shared_keys(level, first);
}

bool map_add_objects(Level *level, const json_t *holder, const char *key, const char *source,
                     const Log *log, Error *error) {
    int first = level->object_count;
    int told = level->warning_count;
    if (!json_read_objects(holder, key, level, error)) {
        return false;
    }
    warn_of_objects(level, first);
    map_log_warnings_from(level, told, source, log);
    return true;
}

bool map_is_likely(Bytes contents, const char *path) {
    Bytes text = text_skip_bom(contents);
    if (recipe_extension(path) || plan_is_likely(text, path)) {
        return true;
    }
    return tiled_is_likely(text) ? tiled_is_map(text)
                                 : moving_ai_is_map(text) || text_grid_is_likely(text);
}

static bool read_any_format(Vfs *vfs, Bytes text, const char *path, Level *level, Error *error) {
    if (text.size >= 2 && text.data[0] >= 0xfe && text.data[1] >= 0xfe) {
        return FAIL(error, "this looks like UTF-16; save it as UTF-8");
    }
    if (recipe_extension(path)) {
        return recipe_read_map(vfs, text, path, level, error);
    }
    if (plan_is_likely(text, path)) {
        return plan_read_map(text, level, error);
    }
    if (tiled_is_likely(text)) {
        return tiled_read(vfs, text, path, level, error);
    }
    return moving_ai_is_map(text) ? moving_ai_read_map(text, level, error)
                                  : text_grid_read(text, level, error);
}

static bool read_contents(Vfs *vfs, Bytes contents, const char *path, Level *level, Error *error) {
    *level = (Level){0};
    map_name_after_file(level, path);
    if (!read_any_format(vfs, text_skip_bom(contents), path, level, error) ||
        !map_read_radii(level, error)) {
        level_free(level);
        return FAIL_AT(error, "%s", path);
    }
    warn_of_objects(level, 0);
    return true;
}

bool map_read(Bytes contents, const char *path, Level *level, Error *error) {
    return read_contents(NULL, contents, path, level, error);
}

static bool load_as_drawn(Vfs *vfs, const char *path, Level *level, Error *error) {
    if (arena_is_meant(path)) {
        *level = arena_build();
        return true;
    }
    *level = (Level){0};
    Buffer contents = {0};
    bool ok = vfs_read(vfs, path, MAX_FILE_BYTES, &contents, error) &&
              read_contents(vfs, buffer_bytes(&contents), path, level, error);
    buffer_free(&contents);
    return ok;
}

bool map_load_from(Vfs *vfs, const char *path, Level *level, Error *error) {
    bool ok = load_as_drawn(vfs, path, level, error) &&
              (arena_is_meant(path) || openings_load(vfs, path, level, error));
    if (!ok) {
        level_free(level);
    }
    return ok;
}

bool map_load(const char *path, Level *level, Error *error) {
    return map_load_from(NULL, path, level, error);
}

bool map_load_as_drawn(const char *path, Level *level, Error *error) {
    return load_as_drawn(NULL, path, level, error);
}

void map_log_warnings(const Level *level, const char *path, const Log *log) {
    map_log_warnings_from(level, 0, path, log);
}

void map_log_reading(const Level *level, const char *path, const Log *log) {
    map_log_warnings(level, path, log);
    if (level->wall_rule[0]) {
        log_line(log, LOG_INFO, "%s: %d walls (rule: %s)", path, map_count_tiles(level, TILE_WALL),
                 level->wall_rule);
    }
}

static Vec2 range_of_heights(const Level *level) {
    Vec2 range = level->heights ? vec2(INFINITY, -INFINITY) : vec2(0, 0);
    for (int i = 0; level->heights && i < level->width * level->height; i++) {
        range = vec2(float_min(range.x, level->heights[i]), float_max(range.y, level->heights[i]));
    }
    return range;
}

static json_t *object_json(const Level *level, const LevelObject *object) {
    json_t *properties = json_object();
    for (int i = 0; i < object->property_count; i++) {
        json_object_set_new(properties, object->properties[i].name,
                            json_string(object->properties[i].value));
    }
    json_t *json = json_from_object(level, object);
    json_object_set_new(json, "properties", properties);
    return json;
}

json_t *map_info_json(const Level *level) {
    json_t *objects = json_array();
    for (int i = 0; i < level->object_count; i++) {
        json_array_append_new(objects, object_json(level, &level->objects[i]));
    }
    return json_pack(
        "{ss si si so s[ii] si ss si si so si so}", "name", level->name, "width", level->width,
        "height", level->height, "tile_size", json_from_float(level->tile_size), "origin",
        level->origin_column, level->origin_row, "walls", map_count_tiles(level, TILE_WALL),
        "wall_rule", level->wall_rule, "low", map_count_tiles(level, TILE_LOW), "stairs",
        map_count_tiles(level, TILE_STAIRS), "heights", json_from_point(range_of_heights(level)),
        "ground_shapes", level->ground_shapes, "objects", objects);
}

void map_print_info(const Level *level, FILE *stream) {
    Vec2 heights = range_of_heights(level);
    fprintf(stream, "name     %s\nsize     %d x %d tiles of %g\nwalls    %d", level->name,
            level->width, level->height, level->tile_size, map_count_tiles(level, TILE_WALL));
    fprintf(stream, level->wall_rule[0] ? " (rule: %s)\n" : "%s\n", level->wall_rule);
    fprintf(stream, "low      %d\nstairs   %d\nheights  %g to %g\nobjects  %d\n",
            map_count_tiles(level, TILE_LOW), map_count_tiles(level, TILE_STAIRS), heights.x,
            heights.y, level->object_count);
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        fprintf(stream, "  %-36s at %.2f, %.2f%s%s\n", level_object_key(level, object).text,
                object->at.x, object->at.y, object->name[0] ? "  " : "", object->name);
    }
}
