// Everyone who has ever played, as the save has them or is about to. A name belongs to the first
// key that used it, and a key has one at a time.
#pragma once

#include "common/net/keys.h"
#include "common/net/rate.h"
#include "server/host/players/seats.h"
#include "server/store/saved.h"

// Guests own no name. Theirs start with this, which nobody else's may.
#define GUEST_MARK '~'

typedef struct Roster {
    Saved saved;       // with no flags: those are the world's
    uint32_t *unsaved; // accounts that differ from the disk
    int unsaved_count;
    bool *is_unsaved;  // by place in `saved`
    Bucket complaints; // that it is full
} Roster;

// Takes over `saved`. Release with roster_free.
Roster roster_make(Saved saved);
void roster_free(Roster *roster);

// Gives the key that name, and frees any other that it had. Letter case does not make a name new.
// Returns the key's account, or GUEST with an error for the player to read.
uint32_t roster_claim(Roster *roster, const PublicKey *key, const char *name, Error *error);

bool roster_may_claim(const Roster *roster, const PublicKey *key, const char *name, Error *error);

// An account that has been forgotten has no name. It is used again once there can be no more.
bool roster_has_room(const Roster *roster);

// With a shared save, the roster has every name and key, but the rest only for players who are on
// this server. Accounts are first heard of in order.
void roster_hear_of(Roster *roster, uint32_t account, const uint8_t key[SAVED_KEY_BYTES],
                    const char *name);

// Swaps what the roster has of a player's place and belongings for what `player` has.
void roster_take_over(Roster *roster, SavedPlayer *player);

// NULL if there is none.
SavedPlayer *roster_find_name(const Roster *roster, const char *name);
SavedPlayer *roster_find_key(const Roster *roster, const PublicKey *key);

// For changes that are already on the disk. `dead_key` goes to any other account that had `key`.
void roster_change_key(Roster *roster, uint32_t account, const uint8_t key[SAVED_KEY_BYTES],
                       const uint8_t dead_key[SAVED_KEY_BYTES]);
void roster_forget(Roster *roster, uint32_t account, const uint8_t dead_key[SAVED_KEY_BYTES]);
void roster_pay(Roster *roster, const Deed *deed);

// Marks the account unsaved if its squad has changed. A guest's is ignored.
void roster_note_place(Roster *roster, const SavedPlayer *place);

void roster_mark_unsaved(Roster *roster, uint32_t account);

// Takes one off that list; NULL if it is empty.
const SavedPlayer *roster_take_unsaved(Roster *roster);
