// Changes to a save, each of which is written whole or not at all.
#pragma once

#include "common/os/file.h"
#include "server/store/errands.h"

typedef struct Batch {
    SavedPlayer *players; // all but their inventories; each deed's player is here or already saved
    int player_count;
    Deed *deeds;
    int deed_count;
    Errands *errands; // for a shared save; may be NULL
} Batch;

typedef enum EditKind {
    EDIT_SET_FLAG,
    EDIT_CLEAR_FLAG,
    EDIT_BAN,
    EDIT_UNBAN,
    EDIT_REKEY,  // `account` gets `key`; one that had that key gets `dead_key`, which nobody holds
    EDIT_FORGET, // `account`, which has `key`, is left with `dead_key` and nothing else
    EDIT_BACKUP, // to a file that does not exist yet
} EditKind;

// Something that the operator does to the save.
typedef struct Edit {
    EditKind kind;
    Path text; // a flag, or a file
    uint32_t account;
    uint8_t key[SAVED_KEY_BYTES], dead_key[SAVED_KEY_BYTES];
} Edit;
