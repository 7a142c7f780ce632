// What a save holds, as plain values.
#pragma once

#include "server/world/types.h"

enum {
    SAVED_KEY_BYTES = 32
};

typedef struct SavedPlayer {
    uint32_t account; // from 1
    uint8_t key[SAVED_KEY_BYTES];
    char name[MAX_NAME_BYTES + 1];
    char map[MAX_LABEL_BYTES + 1]; // empty until they have been on one
    SquadDesc squad;

    Inventory inventory; // this and the next change only by deeds
    Notes notes;
} SavedPlayer;

// Zeroed is empty. Release with saved_free.
typedef struct Saved {
    uint32_t seed;
    Flags flags;          // those of maps that are no longer in the world too
    Notes notes;          // the world's
    SavedPlayer *players; // in order of account
    int player_count;
    Buffer bans; // keys, end to end and in order
} Saved;

SavedPlayer *saved_find(const Saved *saved, uint32_t account); // NULL if there is none
void saved_free(Saved *saved);

// An open save.
typedef struct Store Store;
