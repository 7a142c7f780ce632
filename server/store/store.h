// server/store: the save, and the only user of SQLite. The rest of the server knows only this:
// everything is read once, and changes are written in batches, each whole or not at all.
#pragma once

#include "common/os/file.h"
#include "server/world/world.h"

enum {
    SAVE_VERSION = 1,
    SAVED_KEY_BYTES = 32
};

typedef struct SavedPlayer {
    uint32_t account; // from 1
    uint8_t key[SAVED_KEY_BYTES];
    char name[MAX_NAME_BYTES + 1];
    char map[MAX_LABEL_BYTES + 1]; // empty until they have been on one
    SquadDesc squad;
    Inventory inventory; // changes only by deeds
} SavedPlayer;

// Zeroed is empty. Release with saved_free.
typedef struct Saved {
    uint32_t seed;
    Flags flags;          // those of maps that are no longer in the world too
    SavedPlayer *players; // in order of account
    int player_count;
    Buffer bans; // keys, end to end and in order
} Saved;

SavedPlayer *saved_find(const Saved *saved, uint32_t account); // NULL if there is none
void saved_free(Saved *saved);

typedef struct Store Store;

// Reads all of a save, which is made with `seed` if it does not exist, and holds it against other
// servers. NULL for a file that is newer, corrupt, foreign or held, which is left as it was.
Store *store_open(const char *path, uint32_t seed, Saved *saved, Error *error);
void store_close(Store *store);

// Carries out, in the save and in `saved`, those of the world's renames that this save has not had
// yet. They are made all at once, so two may swap.
bool store_rename(Store *store, const Atlas *atlas, Saved *saved, Error *error);

// What the operator should know about how it was opened, or NULL.
const char *store_warning(const Store *store);

// If the save was deleted while open, writes what it held to a new name beside where it was.
// That is left empty if there was no need.
bool store_rescue(Store *store, Path *new_path, Error *error);

// Reads a save with no writing and no holding, so a server may be running.
bool store_peek(const char *path, Saved *saved, Error *error);

// Moves a save to a new name beside it. That is left empty if there was no save.
bool store_set_aside(const char *path, Path *new_path, Error *error);

// Makes the save a copy of a backup, once that is seen to be sound. Sets any old one aside.
bool store_restore(const char *backup, const char *path, Path *old_path, Error *error);

typedef struct Batch {
    SavedPlayer *players; // all but their inventories; each deed's player is here or already saved
    int player_count;
    Deed *deeds;
    int deed_count;
} Batch;

// Returns once it is on the disk. It fails if the file has been moved, deleted or replaced. Only
// one thread at a time may use a Store.
bool store_write(Store *store, const Batch *batch, Error *error);

typedef enum EditKind {
    EDIT_SET_FLAG,
    EDIT_CLEAR_FLAG,
    EDIT_BAN,
    EDIT_UNBAN,
    EDIT_REKEY,  // `account` gets `key`; one that had that key gets `dead_key`, which nobody holds
    EDIT_BACKUP, // to a file that does not exist yet
} EditKind;

// Something that the operator does to the save.
typedef struct Edit {
    EditKind kind;
    Path text; // a flag, or a file
    uint32_t account;
    uint8_t key[SAVED_KEY_BYTES], dead_key[SAVED_KEY_BYTES];
} Edit;

// Like a batch, it is on the disk whole or not at all.
bool store_edit(Store *store, const Edit *edit, Error *error);
