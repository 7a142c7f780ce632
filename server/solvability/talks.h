// A dialogue as places and moves.
#pragma once

#include "server/solvability/puzzle.h"

typedef struct Speaker {
    const Dialogue *dialogue;
    const char *map, *key;
    int place; // where the player stands, and may walk off to at any time
} Speaker;

// Returns the place that using the speaker leads to.
int talks_add(Puzzle *puzzle, const Speaker *speaker);
