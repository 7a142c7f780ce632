// `<map file>.openings.json`: what `sortie-map repair` cut, which every load cuts again.
#pragma once

#include "common/os/vfs.h"
#include "server/walkability/openings.h"

// Does nothing if there is no such file. An opening that no longer suits the map is a warning.
bool openings_load(Vfs *vfs, const char *map_path, Level *level, Error *error);

// The file's text. Release with buffer_free.
Buffer openings_text(const Opening *openings, int count);

// Leaves a file that already says the same untouched.
bool openings_save(const char *map_path, Bytes text, Path *path, Error *error);
