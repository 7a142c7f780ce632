// What the JSON files that people write have in common: lists, some kinds of text, and objects.
#pragma once

#include "protocol/codec/json_read.h"
#include "protocol/types/level.h"

enum {
    MAX_LIST_ITEMS = 4096 // tables, entries, nodes or answers in one list
};

// Reads each item of the list under `key`, if there is one. An error says which item it was in.
typedef bool ItemReader(const json_t *item, void *context, Error *error);
bool json_read_each(const json_t *object, const char *key, size_t most, ItemReader *read_item,
                    void *context, Error *error);

// Each gives a copy of the string under `key`, or NULL if it is absent.
bool source_read_prose(const json_t *object, const char *key, char **copy, Error *error);
bool source_read_goods(const json_t *object, const char *key, char **copy, Error *error);
bool source_read_condition(const json_t *object, const char *key, char **copy, Error *error);

// Gives each standing object the size that its `radius` property asks for. Loading does this.
bool map_read_radii(Level *level, Error *error);

// The point under "at", which must be on the map.
bool json_read_place(const json_t *item, const Level *level, Vec2 *at, Error *error);

// An ItemReader, whose context is the Level. Scenarios, floor plans and world.json list objects as
// {"type", "at", "name", "size" or "points", and any other key as a property}.
bool json_read_object(const json_t *item, void *context, Error *error);

// Adds those listed under `key`, if there is such a list.
bool json_read_objects(const json_t *root, const char *key, Level *level, Error *error);
