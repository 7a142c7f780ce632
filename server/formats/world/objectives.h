// The "objectives" of world.json, and where each map's marker for them goes.
#pragma once

#include "protocol/codec/json_read.h"
#include "server/world/atlas.h"

bool objectives_read(Atlas *atlas, const json_t *root, Error *error);

// `maps` has each map's objects.
void objectives_place_markers(const Atlas *atlas, const Level *maps, Objective *objective);
