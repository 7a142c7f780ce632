// What a player is told besides the entities in view. The enums' numbers are part of the protocol.
#pragma once

#include "common/base/vec2.h"
#include "protocol/types/limits.h"

// The 1.0-unit square, whatever the size of the tiles.
typedef struct Cell {
    int32_t x, y;
} Cell;

static inline Cell cell_at(Vec2 point) {
    return (Cell){floor_to_int(point.x), floor_to_int(point.y)};
}

static inline bool cell_equal(Cell a, Cell b) {
    return a.x == b.x && a.y == b.y;
}

static inline Vec2 cell_centre(Cell cell) {
    return vec2((float)cell.x + 0.5f, (float)cell.y + 0.5f);
}

typedef enum ObjectState {
    OBJECT_READY,
    OBJECT_USED,   // consumed, for the whole world; a door, blown
    OBJECT_LOCKED, // what it requires does not hold
    OBJECT_OPEN,   // a door, which is shut if it is ready or locked
    OBJECT_STATE_COUNT,
} ObjectState;

static inline bool door_state_is_shut(uint32_t state) {
    return state == OBJECT_READY || state == OBJECT_LOCKED;
}

// What `interact` would use just now.
typedef struct Prompt {
    char key[32]; // a localisation key; empty if there is nothing
    Cell cell;
    uint32_t object; // its place among the map's objects
} Prompt;

// What a player is to do now. It owns none of its text.
typedef struct Aim {
    const char *text;        // NULL or empty for none
    uint32_t done, count;    // of the world's objectives; the two are equal for the ending
    Vec2 marker;             // on the player's map; zero for none
    uint32_t progress, goal; // within this one; the second is zero if it has no parts
    float radius;            // of the area round the marker; zero for a point
} Aim;

typedef struct Score {
    char label[MAX_LABEL_BYTES + 1], value[MAX_LABEL_BYTES + 1];
} Score;

typedef struct Scores {
    int count;
    Score rows[MAX_SCORES];
} Scores;

// Where a player is in a dialogue. It owns none of its text.
typedef struct Talk {
    const char *speaker;
    const char *text; // NULL if there is no dialogue going on
    int answer_count;
    int barred_count; // after those come the answers that the player cannot afford
    const char *answers[2 * MAX_ANSWERS];
    const char *prices[2 * MAX_ANSWERS]; // as lists of goods; NULL or empty for none
} Talk;
