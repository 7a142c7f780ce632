// World flags: the facts that a game has acquired. They live beside the entities and never on them,
// because a map is destroyed when it empties and rebuilt from a file that knows nothing of play.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "protocol/types/limits.h"

typedef struct FlagSlot FlagSlot;

// A set of strings. Zeroed is empty; release with flags_free.
typedef struct Flags {
    FlagSlot *slots; // a hash table, at most half full
    int capacity, used;
    Buffer keys;
    uint64_t digest; // of those that are set, whatever order they came in
} Flags;

void flags_free(Flags *flags);
void flags_unshare(Flags *flags); // as UNSHARE does

// Makes room for every key of `likely`, so that setting those will not allocate.
void flags_reserve(Flags *flags, const Flags *likely);

// A claimed flag does not count until it is set. NULL has none.
bool flags_has(const Flags *flags, const char *key);

// Each returns whether the flag was new. That one call decides who is paid; there is no asking
// first. A claim ends when the flag is set or cleared, and nobody else's succeeds meanwhile.
bool flags_set(Flags *flags, const char *key);
bool flags_claim(Flags *flags, const char *key);
void flags_clear(Flags *flags, const char *key);

// Gives each flag that is set, in no useful order, and then NULL. Start `*cursor` at zero.
const char *flags_next(const Flags *flags, int *cursor);

// For going through them while they change: gives the key at `*cursor`, in the order that keys were
// first seen, whether or not it is set now. NULL past the last.
const char *flags_next_known(const Flags *flags, size_t *cursor);

typedef struct FlagKey {
    char text[MAX_FLAG_BYTES + 1]; // empty for none
} FlagKey;

// A flag that an author names belongs to its map, unless it has a /. NULL gives none.
FlagKey flag_key(const char *map, const char *name);
bool flag_name_check(const char *name, Error *error);

// Clears one or, if the pattern ends in *, all that start as it does.
void flags_clear_matching(Flags *flags, const char *pattern);
bool flag_matches(const char *pattern, const char *key);
