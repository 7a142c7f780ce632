#include "server/runner/saved_maps.h"

#include <stdlib.h>
#include <string.h>

SavedMaps *saved_maps_create(json_t *all) {
    SavedMaps *maps = ALLOC(SavedMaps, 1);
    *maps = (SavedMaps){all ? all : json_object(), json_object()};
    return maps;
}

void saved_maps_destroy(SavedMaps *maps) {
    if (maps) {
        json_decref(maps->all);
        json_decref(maps->unsaved);
    }
    free(maps);
}

void saved_maps_clear(SavedMaps *maps) {
    json_object_clear(maps->all);
    json_object_clear(maps->unsaved);
}

json_t *saved_maps_find(const SavedMaps *maps, const char *map) {
    return json_object_get(maps->all, map);
}

static json_t *parts_of(json_t *maps, const char *map) {
    if (!json_object_get(maps, map)) {
        json_object_set_new(maps, map, json_object());
    }
    return json_object_get(maps, map);
}

bool saved_maps_put(SavedMaps *maps, const char *map, const char *part, Bytes text) {
    json_t *parts = parts_of(maps->all, map);
    const json_t *old = json_object_get(parts, part);
    if (json_string_length(old) == text.size &&
        (!old || memcmp(json_string_value(old), text.data, text.size) == 0)) {
        return false;
    }
    if (text.size > 0) {
        json_object_set_new(parts, part, json_stringn_nocheck((const char *)text.data, text.size));
    } else {
        json_object_del(parts, part);
    }
    json_object_set_new(parts_of(maps->unsaved, map), part, json_null());
    return true;
}

void saved_maps_forget(SavedMaps *maps, const char *map) {
    if (json_object_del(maps->all, map) == 0) {
        json_object_set_new(maps->unsaved, map, json_pack("{sn}", ""));
    }
}

void saved_maps_replace(SavedMaps *maps, const char *map, json_t *parts) {
    json_object_del(maps->all, map);
    json_object_del(maps->unsaved, map);
    if (parts) {
        json_object_set(maps->all, map, parts);
    }
}

json_t *saved_maps_take_unsaved(SavedMaps *maps) {
    json_t *rows = json_object_size(maps->unsaved) > 0 ? json_array() : NULL;
    const char *map;
    json_t *parts;
    json_object_foreach(maps->unsaved, map, parts) {
        const char *part;
        json_t *mark;
        json_object_foreach(parts, part, mark) {
            json_array_append_new(rows,
                                  json_pack("{ss ss sO*}", "map", map, "part", part, "data",
                                            json_object_get(saved_maps_find(maps, map), part)));
        }
    }
    json_object_clear(maps->unsaved);
    return rows;
}

void saved_maps_give_back(SavedMaps *maps, const json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        json_object_set_new(parts_of(maps->unsaved, json_string_value(json_object_get(row, "map"))),
                            json_string_value(json_object_get(row, "part")), json_null());
    }
}
