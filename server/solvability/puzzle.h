// A world with all but its logic left out. A place is ground with no lock in it, or a point in a
// dialogue. A fact is a flag, or that something has been done; none is ever undone.
#pragma once

#include "common/base/error.h"
#include "server/walkability/survey.h"
#include "server/world/atlas.h"

// Gives each different word a number, from 0.
// Zeroed is empty; release with names_free.
typedef struct Names {
    char **all;
    int count;
    int *slots; // a hash table of one more than each number, at most half full
    int capacity;
} Names;

int names_add(Names *names, const char *name);

// What the solver has to say, a line at a time.
typedef struct Sentences {
    char **all;
    int count;
} Sentences;

void sentences_add(Sentences *sentences, const char *format, ...) PRINTF_LIKE(2);
void sentences_free(Sentences *sentences);

enum {
    MAX_POSITIONS = 4096,
    MAX_WORK = 500000000,
    NOTHING = -1,    // for no place, fact, item or move
    PLENTY = 1 << 30 // of an item that can be had again and again
};

#define DOWNFALL "the fall of " // begins the fact that a hostile is beaten

typedef struct Need {
    int what;  // a fact, or an item
    int count; // zero for a fact
    bool is_negated;
} Need;

// What comes with a fact; or, with no fact, with each use of a move. A price is negative.
typedef struct Reward {
    int fact, item, count;
} Reward;

typedef struct Stretch {
    int first, count;
} Stretch;

typedef enum Going {
    GOING_BOTH_WAYS, // there is always a way back at once
    GOING_OUT_OF_TALK,
    GOING_BY_PORTAL,
    GOING_TO_ANOTHER_MAP,
} Going;

typedef struct Move {
    int subject;   // what the author would call it
    int from, to;  // with NOTHING, it is made from anywhere, or leads nowhere
    int raises[2]; // facts
    Going going;
    int arrival; // for a portal, which stands for `to` until every map is in
    Stretch needs, trade;
    bool is_choice;
} Move;

// For each key, a list of numbers.
typedef struct MoveList {
    int *starts, *all;
} MoveList;

typedef struct Promise {
    int map;
    char *pattern; // a flag, or the start of some and then *
} Promise;

typedef struct Puzzle {
    const Atlas *atlas;
    Probe probe;
    Armoury armoury;
    Names facts, items, subjects, arrivals;
    int *arrival_places; // by arrival
    int place_count, start;
    Stretch *map_places; // by map
    Move *moves;
    Need *needs;
    Reward *yields;
    int move_count, need_count, yield_count;
    int *goals; // a fact for each objective
    int goal_count;
    Promise *promises;
    int promise_count;
    Sentences trusted;
    // Once it is sealed
    MoveList leaving, entering; // moves by place; those from anywhere come last
    MoveList setters;           // moves by fact
    MoveList gains, sources;    // yields by fact, and by item with the smallest first
    MoveList traders;           // moves by the item that they trade for
    bool *is_trusted;           // by fact: a script sets it, and so may clear it
    // Once its stakes are known
    bool *is_risky;               // by fact: it shuts a way that matters
    bool *is_scarce, *is_shunned; // by item: two things vie for it; holding it shuts a way
    bool *is_wanted;              // by item: a move that matters needs it
    int64_t work;                 // moves looked at so far
} Puzzle;

static inline bool puzzle_is_too_much(const Puzzle *puzzle) {
    return puzzle->work > MAX_WORK;
}

Move move_of(int subject, int from, int to);

// What a move needs besides its condition.
typedef struct Extras {
    Need needs[MAX_GOODS_KINDS + 1];
    int count;
} Extras;

Need puzzle_need_item(Puzzle *puzzle, const char *item, int count);
Need puzzle_need_of(Puzzle *puzzle, const Term *term);
void puzzle_add_move(Puzzle *puzzle, Move move, const Need *needs, int count);

// One for each way in which the condition can hold. `extras` may be NULL.
void puzzle_add_moves(Puzzle *puzzle, Move move, const char *map, const char *condition,
                      const Extras *extras);

// NOTHING for a NULL name.
int puzzle_flag(Puzzle *puzzle, const char *map, const char *name);
int puzzle_subject(Puzzle *puzzle, const char *format, ...) PRINTF_LIKE(2);
int puzzle_arrival(Puzzle *puzzle, int map, const char *spawn);

// They come with that fact, or with NOTHING are for a move's trade.
Stretch puzzle_add_goods(Puzzle *puzzle, int fact, const Goods *goods);

void puzzle_seal(Puzzle *puzzle);
void puzzle_free(Puzzle *puzzle);

// NOLINTBEGIN(bugprone-macro-parentheses): `number` is a name that is being declared
#define EACH_LISTED(number, listing, key)                           \
    for (const int *number = (listing).all + (listing).starts[key]; \
         (number) < (listing).all + (listing).starts[(key) + 1]; (number)++)
// NOLINTEND(bugprone-macro-parentheses)

static inline const Need *move_need(const Puzzle *puzzle, const Move *move, int index) {
    return &puzzle->needs[move->needs.first + index];
}

// Most moves can only help, so their order does not matter. This finds the few that are choices:
// those that raise a fact which shuts a way to the objectives, or spend what is wanted elsewhere.
void stakes_find(Puzzle *puzzle);
