// A list of art and the files that it names, as far as they have come.
#pragma once

#include "client/core/art/asset.h"

typedef enum SlotState {
    SLOT_UNSOUGHT,
    SLOT_BUSY,   // it is being looked for, or decoded
    SLOT_WANTED, // from the server
    SLOT_READY,
    SLOT_BAD,
} SlotState;

typedef struct ArtSlot {
    ArtFile file;
    SlotState state;
    Buffer arrived; // while it is wanted
    Asset *asset;   // once it is ready
} ArtSlot;

// Zeroed is empty. Release with shelf_free.
typedef struct Shelf {
    uint32_t serial; // changes with the list
    ArtSlot *slots;  // the list, and once that is ready its files
    int count;
    int in_state[SLOT_BAD + 1]; // how many slots are in each
} Shelf;

// Makes it the shelf of that list, which may be none. If it already is, it keeps what it has.
void shelf_choose(Shelf *shelf, const ArtFile *list);
void shelf_free(Shelf *shelf);

void shelf_set_state(Shelf *shelf, int slot, SlotState state);

// Makes the slot ready, and takes the asset over.
void shelf_fill(Shelf *shelf, int slot, Asset *asset);

// Each is NULL until it has come.
static inline const Asset *shelf_list(const Shelf *shelf) {
    return shelf->count > 0 ? shelf->slots[0].asset : NULL;
}

static inline const Asset *shelf_file(const Shelf *shelf, uint32_t file) {
    return shelf->slots[1 + file].asset;
}

static inline bool shelf_is_whole(const Shelf *shelf) {
    return shelf->count > 0 && shelf->in_state[SLOT_READY] == shelf->count;
}

// Nothing more is to come.
static inline bool shelf_is_settled(const Shelf *shelf) {
    return shelf->in_state[SLOT_READY] + shelf->in_state[SLOT_BAD] == shelf->count;
}
