// What a save holds, as plain values.
#pragma once

#include <jansson.h>

#include "server/world/types.h"

enum {
    SAVED_KEY_BYTES = 32,
    MAX_ACCOUNTS = 65536,
};

typedef struct SavedPlayer {
    uint32_t account; // from 1
    uint8_t key[SAVED_KEY_BYTES];
    char name[MAX_NAME_BYTES + 1];
    char map[MAX_LABEL_BYTES + 1]; // empty until they have been on one
    SavedSquad squad;

    Inventory inventory; // this and the next change only by deeds
    Notes notes;
} SavedPlayer;

// Zeroed is empty. Release with saved_free.
typedef struct Saved {
    uint32_t seed;
    bool has_secret; // the key of a shared world, which goes with its backups
    uint8_t secret[SAVED_KEY_BYTES];
    Flags flags;          // those of maps that are no longer in the world too
    Notes notes;          // the world's
    SavedPlayer *players; // in order of account
    int player_count;
    Buffer bans;     // keys, end to end and in order
    Rename *renames; // that it has had; one with no names stands for the corrections
    int rename_count;
    json_t *maps; // {map: {part: text}}, of those that are to go on as they were; or NULL
} Saved;

SavedPlayer *saved_find(const Saved *saved, uint32_t account); // NULL if there is none
void saved_free(Saved *saved);

// For reading a save, whose rows may have been edited by hand. Players come in order of account.
bool saved_add_flag(Saved *saved, const char *key, Error *error);
bool saved_add_player(Saved *saved, int64_t account, Bytes key, const char *name, const char *map,
                      const char *squad, Error *error);
void saved_add_rename(Saved *saved, const char *from, const char *to);
bool saved_add_item(Saved *saved, int64_t account, const char *item, int64_t count, Error *error);
bool saved_add_note(Saved *saved, int64_t account, Note note, Error *error); // 0 is the world
Note saved_note(const char *name, int32_t number, const char *text,
                const char *table); // which it borrows
void saved_add_part(json_t **maps, const char *map, const char *part, const char *text);
json_t *saved_list_parts(const Saved *saved); // as the rows of a Batch

// An open save.
typedef struct Store Store;
