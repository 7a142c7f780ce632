// server/generator: a mission from a seed. It is pure, and gives the same map on every platform.
//
// Each part uses only those below it:
//   generator   lays out streets, lots and water, and takes a town through the other steps
//   plot        the goal, its locks and keys, the objectives that lead to it, and its guards
//   furniture   cover, indoors and out
//   storeys     rooms, walls, doors, windows and stairs
//   town        the recipe, and the map while it is made
#pragma once

#include "server/generator/town.h"

// Takes the first of the seed's attempts whose objectives can always be finished. They lead to the
// end, at which the flag `done` is set. `level` has its name, and is otherwise empty; release it
// either way.
bool mission_make(const Recipe *recipe, Level *level, Error *error);
