// A player's position, and what can be done from it.
#pragma once

#include "server/solvability/puzzle.h"

// Release with position_free.
typedef struct Position {
    int place;
    uint64_t *facts;        // a bit each
    int64_t *held, *traded; // by item; the second is the part that trades account for
} Position;

// Some places, in the order that they were come to. Release with area_free.
typedef struct Area {
    bool *has; // by place
    int *places;
    int count;
} Area;

static inline int fact_words(const Puzzle *puzzle) {
    return puzzle->facts.count / 64 + 1;
}

static inline bool position_has(const Position *position, int fact) {
    return position->facts[fact / 64] >> fact % 64 & 1;
}

// With NULL, a new player's.
Position position_copy(const Puzzle *puzzle, const Position *position);
void position_free(Position *position);

// Returns whether it is new. NOTHING is not.
bool position_raise(const Puzzle *puzzle, Position *position, int fact);
bool position_meets(const Puzzle *puzzle, const Position *position, const Need *need);
bool position_allows(Puzzle *puzzle, const Position *position, const Move *move);

// Whether making it now would give something up.
bool position_risks(const Position *position, const Move *move);
void position_move(const Puzzle *puzzle, Position *position, const Move *move);

// Whether all that can be done from `a` can be done from `b`.
bool position_is_no_better(Puzzle *puzzle, const Position *a, const Position *b);

// The first objective that is not done, or the count of them.
int position_objective(const Puzzle *puzzle, const Position *position);

Area area_make(const Puzzle *puzzle);
void area_free(Area *area);

// Whether `to` can be walked to from there, as things stand. `area` is only used to work in.
bool outlook_leads_to(Puzzle *puzzle, const Position *position, int to, Area *area);

// Does all that risks nothing, in the places from which there is a way back, which it gives.
Area outlook_careful(Puzzle *puzzle, Position *position);

// Does all that it could, as if nothing were ever spent or shut and there were always a way back.
// What that leaves undone can never be done.
Area outlook_hopeful(Puzzle *puzzle, Position *position);
