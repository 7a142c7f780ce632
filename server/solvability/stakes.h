// Most moves can only help, so their order does not matter. This finds the few that are choices:
// those that raise a fact which shuts a way to the objectives, or spend what is wanted elsewhere.
#pragma once

#include "server/solvability/puzzle.h"

void stakes_find(Puzzle *puzzle);
