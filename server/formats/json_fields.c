#include "server/formats/json_fields.h"

#include "common/base/text.h"
#include "common/os/options.h"
#include "protocol/types/goods.h"
#include "server/sim/conditions.h"

#include <string.h>

bool json_read_each(const json_t *object, const char *key, size_t most, ItemReader *read_item,
                    void *context, Error *error) {
    const json_t *list = NULL;
    if (!json_read_list(object, key, most, &list, error)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_item(json_array_get(list, i), context, error)) {
            return FAIL_AT(error, "%s[%zu]", key, i);
        }
    }
    return true;
}

bool source_read_prose(const json_t *object, const char *key, char **copy, Error *error) {
    const char *text = NULL;
    if (!json_read_text(object, key, &text, error)) {
        return false;
    }
    *copy = text ? alloc_text(text) : NULL;
    return !text || strlen(text) <= MAX_PROSE_BYTES ||
           FAIL(error, "\"%.60s\" is over the limit of %d bytes", key, MAX_PROSE_BYTES);
}

bool source_read_goods(const json_t *object, const char *key, char **copy, Error *error) {
    Goods goods = {0};
    return source_read_prose(object, key, copy, error) &&
           (goods_add_list(&goods, *copy, 1, error) || FAIL_AT(error, "\"%s\"", key));
}

bool source_read_condition(const json_t *object, const char *key, char **copy, Error *error) {
    return source_read_prose(object, key, copy, error) &&
           (condition_check(*copy, error) || FAIL_AT(error, "\"%s\"", key));
}

bool map_read_radii(Level *level, Error *error) {
    for (int i = 0; i < level->object_count; i++) {
        if (!level_object_settle(&level->objects[i], error)) {
            return FAIL_AT(error, "%s", level_object_key(level, &level->objects[i]).text);
        }
    }
    return true;
}

bool json_read_place(const json_t *item, const Level *level, Vec2 *at, Error *error) {
    if (!json_require(item, "at", error) || !json_read_point(item, "at", at, error)) {
        return false;
    }
    Vec2 extent = vec2_scale(vec2((float)level->width, (float)level->height), level->tile_size);
    return (at->x >= 0 && at->y >= 0 && at->x <= extent.x && at->y <= extent.y) ||
           FAIL(error, "[%g, %g] is outside the map, which is %g by %g", at->x, at->y, extent.x,
                extent.y);
}

static bool set_property(LevelObject *object, const char *name, const json_t *value, Error *error) {
    char *dumped =
        json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    bool ok = level_object_set(object, name, dumped ? dumped : json_string_value(value), error);
    free(dumped);
    return ok;
}

static bool read_line(const json_t *item, Outline *line, Error *error) {
    const json_t *list = NULL;
    bool ok = json_read_list(item, "points", MAX_SHAPE_POINTS, &list, error);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        json_t *named = json_pack("{sO}", "points", json_array_get(list, i));
        ok = json_read_point(named, "points", APPEND(line->points, line->count), error);
        json_decref(named);
    }
    return ok;
}

// A hostile's "size" is a property like any other; only a family with a shape has a box. An
// author's own type keeps the property, and has a box too if that is a pair.
static bool read_box(const json_t *item, LevelObject *object, Error *error) {
    const json_t *given = json_object_get(item, "size");
    if (object->family ? !family_row(object->family)->has_shape || !given
                       : json_array_size(given) != 2) {
        return true;
    }
    Vec2 size;
    if (!json_read_point(item, "size", &size, error)) {
        return false;
    }
    Vec2 low = vec2_along(object->at, size, -0.5f);
    Vec2 high = vec2_along(object->at, size, 0.5f);
    Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    return level_object_shape(object, (Outline){corners, 4, 4}, error);
}

static bool read_properties(const json_t *item, LevelObject *object, Error *error) {
    static const char *const OWN[] = {"type", "name", "at", "points", "size"};
    int own_count = COUNT_OF(OWN) - !family_row(object->family)->has_shape;
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)item, key, value) {
        if (text_find(key, OWN, own_count) < 0 && !set_property(object, key, value, error)) {
            return false;
        }
    }
    return true;
}

bool json_read_object(const json_t *item, void *context, Error *error) {
    Level *level = context;
    const char *type = "";
    const char *name = "";
    Outline line = {0};
    bool ok = json_require(item, "type", error) && json_read_text(item, "type", &type, error) &&
              json_read_text(item, "name", &name, error) && read_line(item, &line, error);
    Vec2 at = line.count > 0 ? line.points[0] : vec2(0, 0);
    ok = ok && (line.count > 0 || json_read_place(item, level, &at, error));
    LevelObject *object = ok ? level_add_object(level, type, name, at, error) : NULL;
    ok = object && level_object_shape(object, line, error) && read_box(item, object, error) &&
         read_properties(item, object, error);
    free(line.points);
    return ok;
}

bool json_read_objects(const json_t *root, const char *key, Level *level, Error *error) {
    return json_read_each(root, key, MAX_MAP_OBJECTS, json_read_object, level, error) &&
           map_read_radii(level, error);
}
