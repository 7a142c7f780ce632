// Custom properties. Every value is given as text, since that is all that TMX has.
#pragma once

#include "common/base/error.h"

#include <jansson.h>

// Return false to stop with an error.
typedef bool PropertyVisitor(void *context, const char *name, const char *value, Error *error);

// `properties` is a list, an object as in JSON before Tiled 1.2, or NULL. The members of a class
// and the items of a list come as "outer.member" and "outer.0", so none passes for a property
// itself.
bool properties_visit(const json_t *properties, PropertyVisitor *visit, void *context,
                      Error *error);

// Whether a node's property of that name is true; `usual` if it has none.
bool properties_switch(const json_t *node, const char *name, bool usual);

// What the properties of a tile or a layer say about the ground.
typedef struct Traits {
    bool wall, low, stairs, has_height;
    float height;
} Traits;

// Whether a tile or a shape of that class is a wall.
bool class_means_wall(const char *name);

// Adds to `traits`: false never clears what is already true.
bool properties_read_traits(const json_t *properties, Traits *traits, Error *error);
