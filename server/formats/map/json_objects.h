// Objects as scenarios, floor plans and world.json list them:
// {"type", "at", "name", "size" or "points", and any other key as a property}.
#pragma once

#include "protocol/codec/json_read.h"
#include "protocol/types/level.h"

// Gives each standing object the size that its `radius` property asks for. Loading does this.
bool map_read_radii(Level *level, Error *error);

// The point under "at", which must be on the map.
bool json_read_place(const json_t *item, const Level *level, Vec2 *at, Error *error);

// An ItemReader, whose context is the Level.
bool json_read_object(const json_t *item, void *context, Error *error);

// Adds those listed under `key`, if there is such a list.
bool json_read_objects(const json_t *root, const char *key, Level *level, Error *error);
