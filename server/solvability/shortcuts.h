// The least that a player can have done on the way to each place and fact.
#pragma once

#include "server/solvability/outlook.h"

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

// From the start, by any moves at all. `start` must outlive it.
Shortcuts shortcuts_find_all(Puzzle *puzzle, const Position *start);

// By moves that risk nothing, within `home`, of those that `most` allows. What `most` has and
// `from` lacks may also have been done earlier, in one of the ways in `all`.
Shortcuts shortcuts_find(const Shortcuts *all, const Position *from, const Position *most,
                         const Area *home);
void shortcuts_free(Shortcuts *shortcuts);

// To where the move can be made.
Ways shortcuts_to(const Shortcuts *shortcuts, const Move *move);
