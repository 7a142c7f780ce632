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

// Where a player is in a dialogue. It owns none of its text.
typedef struct Talk {
    const char *speaker;
    const char *text; // NULL if there is no dialogue going on
    int answer_count;
    const char *answers[MAX_ANSWERS];
} Talk;
