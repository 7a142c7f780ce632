// A map in any supported format, told apart by what is in the file and not by its name; and telling
// a person, or a program, what was made of it.
#pragma once

#include "common/base/alloc.h"
#include "common/os/log.h"
#include "common/os/vfs.h"
#include "protocol/types/level.h"

#include <jansson.h>

// `path` is a file, or the word "arena". On failure `level` is left empty.
bool map_load(const char *path, Level *level, Error *error);
bool map_load_from(Vfs *vfs, const char *path, Level *level, Error *error);

// The same, without the openings that `repair` has saved beside it.
bool map_load_as_drawn(const char *path, Level *level, Error *error);

// Whether a file in a world's folder is meant to be a map, even if a faulty one.
bool map_is_likely(Bytes contents, const char *path);

// A map's name is its file's, less the folder and the format's extension.
void map_name_after_file(Level *level, const char *path);

// Adds the objects that `holder` lists under `key`. Like the map's own, those that are misplaced or
// share a key get a warning, which is logged as `source`'s.
bool map_add_objects(Level *level, const json_t *holder, const char *key, const char *source,
                     const Log *log, Error *error);

// As map_load, for a file already in memory.
bool map_read(Bytes contents, const char *path, Level *level, Error *error);

void map_log_warnings(const Level *level, const char *path, const Log *log);
// The warnings, and how it was decided what is wall.
void map_log_reading(const Level *level, const char *path, const Log *log);

// The caller owns the result.
json_t *map_info_json(const Level *level);
void map_print_info(const Level *level, FILE *stream);
