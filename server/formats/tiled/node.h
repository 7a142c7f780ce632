// Reading the fields and custom properties of a document's nodes. From XML every value is a string;
// from JSON it is typed.
#pragma once

#include "common/base/error.h"
#include "common/os/file.h"

#include <jansson.h>

// A node from XML has its line in the file under this key, which no attribute can be called.
#define LINE_KEY "#line"

// Empty if it is absent or is not a string.
const char *node_text(const json_t *node, const char *key);

// "class" in Tiled 1.9, and "type" before and since.
const char *node_class(const json_t *node);

bool node_is_true(const json_t *node, const char *key);
bool node_is_hidden(const json_t *node);

// These leave their result as it is when the key is absent.
bool node_number(const json_t *node, const char *key, double *result, Error *error);
bool node_integer(const json_t *node, const char *key, int64_t least, int64_t most, int64_t *result,
                  Error *error);

// NULL, which reads as an empty list, if it is absent.
bool node_list(const json_t *node, const char *key, const json_t **result, Error *error);

// The file that `key` names, relative to the one at `from`. Backslashes count as slashes.
bool node_path(const json_t *node, const char *key, const char *from, Path *path, Error *error);

// A decimal number, with spaces round it or not. `*end`, if given, is what follows; else nothing
// may.
bool node_parse_number(const char *text, double *number, const char **end);

// Says where an error was, as "line 7: layer 'Walls'". Always false.
bool node_fail_at(const json_t *node, const char *what, Error *error);

// A property is always given as text, since that is all that TMX has. Return false to stop with an
// error.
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
