// NAME.recipe.json: a map that is generated afresh, from a seed that a script may choose.
#pragma once

#include "server/world/types.h"

// Where that ending starts in a file's name, or NULL if it has another.
const char *recipe_extension(const char *name);

// Makes the map of the file's own seed, goal and difficulty. `level` has only its name.
bool recipe_read_map(Bytes text, Level *level, Error *error);

// The file that a map was made from; NULL if it was not generated.
const char *recipe_of(const Level *level);

// Makes a generated map again, as commissioned. Any other is left alone.
bool recipe_carry_out(const Commission *commission, Level *level, Error *error);
