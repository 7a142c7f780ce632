// Adding a world's art to its Atlas, once the rest is there. No run depends on it.
#pragma once

#include <jansson.h>

#include "common/os/log.h"
#include "server/world/atlas.h"

// Finding the names in art.json that the world does not have.

// `maps` has each one's objects.
void looks_find_slips(Atlas *atlas, const Level *maps, const json_t *root);

// `folder` is NULL for a lone map, which has no art.json. Only a fault in that file fails; the rest
// become the atlas's slips, and are logged.
bool world_art_load(Atlas *atlas, const char *folder, const Log *log, Error *error);
