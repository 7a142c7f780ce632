// What the JSON files that people write have in common: lists, and some kinds of text.
#pragma once

#include "protocol/codec/json_read.h"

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
