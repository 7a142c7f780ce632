// server/generator: a mission from a seed. It is pure, and gives the same map on every platform.
//
// Each part uses only those below it:
//   generator   takes a town through the steps
//   plot        the goal, its locks and keys, and the objectives that lead to it
//   garrison    guards, patrols and reserves;  furniture: cover, indoors and out
//   storeys     walls, doors, windows and stairs;  grounds: streets, fences and water
//   floor_plan  a storey's rooms;  lots: where streets and houses go
//   town        the map while it is made
#pragma once

#include "server/generator/recipe.h"
#include "server/generator/town.h"

// All that is out of doors: the street, the lots, their fences, and water.

// On a map that is all wall.
void grounds_lay(Town *town);

// Its `objective` objects lead to the end, at which the flag `done` is set.
// A seed has many attempts, each a different place. False if this one came to nothing. The level is
// not yet named or proved. Release it either way.
bool generator_try(const Recipe *recipe, int attempt, Level *level);

// Generated maps that have passed the proof.

// Takes the first of the seed's attempts whose objectives can always be finished. `level` has its
// name, and is otherwise empty; release it either way.
bool mission_make(const Recipe *recipe, Level *level, Error *error);
