// A map in any supported format, told apart by what is in the file and not by its name.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/level.h"

// `path` is a file, or the word "arena". On failure `level` is left empty.
bool map_load(const char *path, Level *level, Error *error);

// Gives each standing object the size that its `radius` property asks for. Loading does this.
bool map_read_radii(Level *level, Error *error);

// As map_load, for a file already in memory.
bool map_read(Bytes contents, const char *path, Level *level, Error *error);
