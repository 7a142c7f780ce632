// Adding one file to an Atlas, whether it comes from a world's folder or from a recording.
#pragma once

#include "common/base/findings.h"
#include "protocol/codec/json_read.h"
#include "protocol/types/level.h"
#include "server/world/atlas.h"

enum {
    MAX_LIST_ITEMS = 4096 // tables, entries, nodes or answers in one list
};

// Keeps a copy of `contents`. What is wrong but harmless goes to `findings`, which may be NULL.
bool atlas_add_source(Atlas *atlas, SourceKind kind, const char *name, Bytes contents,
                      Findings *findings, Error *error);
bool atlas_add_level(Atlas *atlas, const Level *level, Error *error);

// The readers of each kind of file.
bool objectives_read(Atlas *atlas, const json_t *root, Error *error);
bool loot_read(Atlas *atlas, const json_t *root, Error *error);
bool dialogue_read(Atlas *atlas, const char *name, const json_t *root, Findings *findings,
                   Error *error);

// For those readers: each gives a copy of the string under `key`, or NULL if it is absent.
bool source_read_prose(const json_t *object, const char *key, char **copy, Error *error);
bool source_read_goods(const json_t *object, const char *key, char **copy, Error *error);
bool source_read_condition(const json_t *object, const char *key, char **copy, Error *error);
