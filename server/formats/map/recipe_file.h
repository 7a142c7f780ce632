// Generated maps as files. NAME.recipe.json is one that is made afresh, from a seed that a script
// may choose; mission_save writes one out as a world's folder, which Tiled can edit.
#pragma once

#include "protocol/types/level.h"
#include "server/world/types.h"

// Where that ending starts in a file's name, or NULL if it has another.
const char *recipe_extension(const char *name);

// Makes the map of the file's own seed, goal and difficulty. `level` has only its name.
bool recipe_read_map(Bytes text, Level *level, Error *error);

// The file that a map was made from; NULL if it was not generated.
const char *recipe_of(const Level *level);

// Makes a generated map again, as commissioned. Any other is left alone.
bool recipe_carry_out(const Commission *commission, Level *level, Error *error);

// Writes NAME.tmj and world.json. It makes the folder if need be, and refuses one that has any
// world in it but a generated one.
bool mission_save(const Level *level, const char *about, const char *folder, Error *error);
