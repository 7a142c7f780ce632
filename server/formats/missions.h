// Generated maps that have passed the proof.
#pragma once

#include "server/generator/recipe.h"

// Takes the first of the seed's attempts whose objectives can always be finished. `level` has its
// name, and is otherwise empty; release it either way.
bool mission_make(const Recipe *recipe, Level *level, Error *error);
