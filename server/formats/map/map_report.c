#include "server/formats/map/map_report.h"

#include "common/map/tilemap.h"
#include "protocol/codec/json_form.h"

void map_log_warnings(const Level *level, const char *path, const Log *log) {
    map_log_warnings_from(level, 0, path, log);
}

void map_log_warnings_from(const Level *level, int first, const char *path, const Log *log) {
    for (int i = first; i < int_min(level->warning_count, MAX_LEVEL_WARNINGS); i++) {
        log_line(log, LOG_WARNING, "%s: %s", path, level->warnings[i].text);
    }
    int told = int_max(first, MAX_LEVEL_WARNINGS);
    if (level->warning_count > told) {
        log_line(log, LOG_WARNING, "%s: and %d more", path, level->warning_count - told);
    }
}

void map_log_reading(const Level *level, const char *path, const Log *log) {
    map_log_warnings(level, path, log);
    if (level->wall_rule[0]) {
        log_line(log, LOG_INFO, "%s: %d walls (rule: %s)", path, map_count_tiles(level, TILE_WALL),
                 level->wall_rule);
    }
}

int map_count_tiles(const Level *level, int tile) {
    int count = 0;
    for (int i = 0; i < level->width * level->height; i++) {
        count += level->tiles[i] == tile;
    }
    return count;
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
