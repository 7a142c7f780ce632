// NAME.recipe.json: a map that is made afresh, on terms that a script may choose.
#pragma once

#include "common/base/findings.h"
#include "common/os/vfs.h"
#include "protocol/types/level.h"
#include "server/world/types.h"

// Where that ending starts in a file's name, or NULL if it has another.
const char *recipe_extension(const char *name);

// Adds the scripts that missions are made with: those in the world's own `missions` folder, and the
// built-in ones that it lacks. `folder` may be NULL.
bool mission_library_add(Atlas *atlas, Vfs *vfs, const char *folder, Findings *findings,
                         Error *error);

// Checks the terms, which are a recipe's keys, and adds the `goal`, `site` and `night` that the
// seed chose. It takes the first of the seed's attempts that passes the proof. `level` has only its
// name; release it either way.
bool mission_make(Vfs *vfs, const char *folder, json_t *terms, Level *level, Error *error);

// Makes the map of the file's own terms.
bool recipe_read_map(Vfs *vfs, Bytes text, const char *path, Level *level, Error *error);

// The terms that a map was made on; NULL if it was not generated.
const char *recipe_of(const Level *level);

// Makes a generated map again, as commissioned. Any other is left alone.
bool recipe_carry_out(const Atlas *atlas, const Commission *commission, Level *level, Error *error);
