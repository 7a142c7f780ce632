// A view as the server holds it: four bytes an entity, which refer to the map's Past. Only what is
// not there is copied, which is one player's private values and what it was last told long ago.
#pragma once

#include "protocol/types/view.h"

// The public entities of one map, as they are and as they lately were. It is held once for all who
// are sent that map, and an entity adds to it only when it changes.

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

    // Those that were replaced in each of the last ticks. Each has only about the room that it
    // needs, so that memory follows the fighting down as well as up.
    struct Retired {
        struct Version *formers;
        int count, capacity;
    } retired[PAST_TICKS];
    int newest; // of those, which are a ring
} Past;

// Once for each tick. `everything` has no private fields.
void past_add(Past *past, const View *everything);
void past_free(Past *past);

// The slot must have been in use at that tick, which is less than PAST_TICKS ago.
ViewEntity past_find(const Past *past, uint32_t slot, Tick tick);

enum {
    OLDEST_SHARED = 15,                               // ticks before its view's
    OLDEST_BASELINE = PAST_TICKS - OLDEST_SHARED - 1, // ticks before now
};

// A slot, and above it how many ticks before the view's it was true. So a slot by itself is an
// entity as it was at the view's tick. Past OLDEST_SHARED, the number counts copies instead.
typedef uint32_t Reference;

// In order of slot. Whoever makes one owns its arrays.
typedef struct Sketch {
    Tick tick;
    int count, copy_count;
    Reference *references;
    ViewEntity *copies;
} Sketch;

static inline uint32_t reference_age(Reference reference) {
    return reference >> ENTITY_SLOT_BITS;
}

static inline bool reference_is_copy(Reference reference) {
    return reference_age(reference) > OLDEST_SHARED;
}

// When the entity was true.
Tick sketch_tick_of(const Sketch *sketch, int index);
ViewEntity sketch_entity(const Sketch *sketch, int index, const Past *past);

// The index of a slot, or -1.
int sketch_find(const Sketch *sketch, uint32_t slot);

// These two replace an entity, and need room for one more copy.
void sketch_put_copy(Sketch *sketch, int index, const ViewEntity *entity);
void sketch_carry_over(Sketch *sketch, int index, const Sketch *older, int older_index,
                       const Past *past);

// A sketch and its arrays in one block; release it with free().
typedef struct Keepsake {
    Sketch sketch;
    size_t room;
} Keepsake;

// It takes over `spare`, which may be NULL.
Keepsake *sketch_keep(const Sketch *sketch, Keepsake *spare);
