// A map in any supported format, told apart by what is in the file and not by its name.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/level.h"

// `path` is a file, or the word "arena". On failure `level` is left empty.
bool map_load(const char *path, Level *level, Error *error);

// The same for a file already in memory.
bool map_read(Bytes contents, const char *path, Level *level, Error *error);
