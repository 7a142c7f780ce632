// Finding the names in art.json that the world does not have.
#pragma once

#include "server/world/atlas.h"

#include <jansson.h>

// `maps` has each one's objects.
void looks_find_slips(Atlas *atlas, const Level *maps, const json_t *root);
