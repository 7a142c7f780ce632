// art.json: the sprites, portraits and sounds of a world's units, gear, objects and speakers.
#pragma once

#include "server/formats/art_files.h"

#define LOOKS_FILE "art.json"

// `path` is that of the file, beside which its images and sounds are. One that cannot be used is a
// warning, and is left out. Release the list whether or not this succeeds.
bool looks_read(const json_t *root, const char *path, Gathering *gathering, ArtList *list,
                Error *error);
