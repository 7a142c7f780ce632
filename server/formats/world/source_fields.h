// The kinds of text that a world's JSON files have in common.
#pragma once

#include "protocol/codec/json_read.h"

enum {
    MAX_LIST_ITEMS = 4096 // tables, entries, nodes or answers in one list
};

// Each gives a copy of the string under `key`, or NULL if it is absent.
bool source_read_prose(const json_t *object, const char *key, char **copy, Error *error);
bool source_read_goods(const json_t *object, const char *key, char **copy, Error *error);
bool source_read_condition(const json_t *object, const char *key, char **copy, Error *error);
