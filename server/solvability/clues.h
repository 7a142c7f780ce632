// A map's locks, objects and script, as moves.
#pragma once

#include "server/solvability/puzzle.h"

// Returns the place at `from`, or with NULL the one where new players arrive.
int clues_add_map(Puzzle *puzzle, int map, const Level *level, const Vec2 *from);

// Once every map is in, since a script may name flags by how they begin.
void clues_keep_promises(Puzzle *puzzle);
