// The maps that are to go on as they were. Each is kept as named parts of JSON, so that only those
// which have changed need be written. map_state.h says what the parts are.
#pragma once

#include "common/base/alloc.h"

#include <jansson.h>

// Both are {map: {part: text}}. In the second, the part "" stands for all that a map had before.
typedef struct SavedMaps {
    json_t *all, *unsaved;
} SavedMaps;

// Takes `all` over, which may be NULL. Release with saved_maps_destroy.
SavedMaps *saved_maps_create(json_t *all);
void saved_maps_destroy(SavedMaps *maps);
void saved_maps_clear(SavedMaps *maps); // with nothing left to write

// NULL if there are none. They do not change while the map is not loaded.
json_t *saved_maps_find(const SavedMaps *maps, const char *map);

// With no text, the part goes. Returns whether that is a change.
bool saved_maps_put(SavedMaps *maps, const char *map, const char *part, Bytes text);
void saved_maps_forget(SavedMaps *maps, const char *map);
void saved_maps_replace(SavedMaps *maps, const char *map,
                        json_t *parts); // by what the save has; may be NULL

// The rows that a Batch takes, or NULL; and giving them back, if they could not be written.
json_t *saved_maps_take_unsaved(SavedMaps *maps);
void saved_maps_give_back(SavedMaps *maps, const json_t *rows);
