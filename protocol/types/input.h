// Whatever happens outside the simulation reaches it as an input of some tick.
// The numbers of the enum are part of the recording format.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/notes.h"
#include "protocol/types/order.h"
#include "protocol/types/panel.h"
#include "protocol/types/squad.h"

typedef enum InputKind {
    INPUT_JOIN,
    INPUT_LEAVE, // the squad goes, soldiers and all
    INPUT_ORDER,
    INPUT_ITEM,
    INPUT_LOADED,
    INPUT_COMMITTED,
    INPUT_FLAG,
    INPUT_NOTE,
    INPUT_TURN_BACK, // from the map that it is bound for, since that cannot be saved
    INPUT_KEY,       // passes to the squad from a player who has gone
    INPUT_PRESS,
    INPUT_PLACE, // a scenario's squad, on the start map
    INPUT_LOOK,  // the scene is set, so everyone there looks round
    INPUT_KIND_COUNT,
} InputKind;

// No input owns its text, and NULL is the same as empty.
typedef struct JoinInput {
    uint32_t account;
    const char *map; // the start map if the world has none of this name
    bool only_watches;
    const char *team;        // that its player asked for, if any
    const char *name;        // the player's
    const SavedSquad *squad; // NULL for a new one
} JoinInput;

typedef struct PlaceInput {
    uint32_t team;
    const SavedSquad *squad;
} PlaceInput;

// What the squad's player has of one item.
typedef struct ItemInput {
    const char *name;
    uint32_t count;
} ItemInput;

// A map has been built, or could not be.
typedef struct LoadedInput {
    uint32_t map;
    bool has_failed;
    Bytes saved; // the parts that it was to go on from, as JSON; may be empty
} LoadedInput;

typedef struct KeyInput {
    const char *item;
    uint32_t account; // that has it
} KeyInput;

// The oldest claims have been saved, or could not be.
typedef struct CommittedInput {
    uint32_t claim_count;
    bool has_failed;
} CommittedInput;

typedef struct FlagInput {
    const char *key;
    bool clears;
} FlagInput;

// A saved value, of the squad's player or of the world.
typedef struct NoteInput {
    const char *name, *text;
    int32_t number;
    bool is_the_worlds;
    Bytes table; // empty for none
} NoteInput;

typedef struct Input {
    uint32_t kind;  // an InputKind, which says which member of the union is meant
    uint32_t squad; // for the kinds that are about one
    union {
        Order order;
        JoinInput join;
        PlaceInput place;
        ItemInput item;
        LoadedInput loaded;
        CommittedInput committed;
        FlagInput flag;
        NoteInput note;
        KeyInput key;
        Press press;
    };
} Input;
