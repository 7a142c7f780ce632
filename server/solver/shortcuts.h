// The least that a player can have done on the way to each place and fact.
#pragma once

#include "server/solver/outlook.h"

enum {
    MAX_WAYS = 4 // past this, only what they all share is kept, which can only be less
};

// Sets of facts, none within another. Release the facts with free().
typedef struct Ways {
    uint64_t *facts;
    int count;
} Ways;

// Release with shortcuts_free.
typedef struct Shortcuts {
    Puzzle *puzzle;
    const Position *from;
    Ways *places, *facts;
} Shortcuts;

// By moves that risk nothing. `home` is what outlook_careful gave, and `done` what it did.
Shortcuts shortcuts_find(Puzzle *puzzle, const Position *from, const Position *done,
                         const Area *home);
void shortcuts_free(Shortcuts *shortcuts);

// To where the move can be made.
Ways shortcuts_to(const Shortcuts *shortcuts, const Move *move);
