// The public entities of one map, as they are and as they lately were. It is held once for all who
// are sent that map, and an entity adds to it only when it changes.
#pragma once

#include "protocol/types/view.h"

enum {
    PAST_TICKS = 80
};

// Zeroed is empty.
typedef struct Past {
    Tick now;
    struct Rack {
        struct Version *latest;
        uint32_t capacity;
    } racks[2]; // by slot: of bodies, and of what is numbered after them

    // A ring of those that have been replaced. Each has a number, which only goes up.
    struct Version *formers;
    uint32_t capacity, next_number;
    uint32_t first_numbers[PAST_TICKS]; // of the last ticks; a ring too
    int oldest;                         // of those
} Past;

// Once for each tick. `everything` has no private fields.
void past_add(Past *past, const View *everything);
void past_free(Past *past);

// The slot must have been in use at that tick, which is less than PAST_TICKS ago.
ViewEntity past_find(const Past *past, uint32_t slot, Tick tick);
