// server/solvability: whether a world's objectives can be finished, from wherever a player can get
// to.
//
// Each part uses only those below it:
//   solvability  what can never be used, the chain of needs that says why, and the verdict
//   traps        every position that a careless player can get into
//   outlook      all that a careful player can do from a position
//   clues        a map's objects and scripts, as moves;  talks: the same for dialogue
//   parcels      a map's ground, cut at its locks
//   puzzle       places, facts, items, the moves between them, and which give something up
#pragma once

#include "server/solvability/puzzle.h"
#include "server/walkability/survey.h"
#include "server/world/atlas.h"

// Release with solution_free.
typedef struct Solution {
    Sentences faults, notes, trusted;
    int objective_count, position_count;
    bool is_proved; // that the objectives can always be finished
} Solution;

// Maps are added one at a time, so that only one need be in memory. Their `objective` objects
// count.
Puzzle *solver_begin(const Atlas *atlas, Probe probe);
void solver_add_map(Puzzle *puzzle, int map, const Level *level);

// The same for the map that players start on; at `from`, unless that is NULL.
void solver_add_start(Puzzle *puzzle, int map, const Level *level, const Vec2 *from);

// `done` is a condition, whose flags belong to `map`.
void solver_add_objective(Puzzle *puzzle, const char *text, const char *map, const char *done);

// Releases the puzzle.
Solution solver_finish(Puzzle *puzzle);
void solution_free(Solution *solution);
