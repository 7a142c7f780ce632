#include "server/sim/flags.h"

#include "common/base/hash.h"
#include "common/base/rng.h"
#include "common/base/text.h"

#include <stdio.h>

enum {
    MAX_NAME = MAX_FLAG_BYTES - MAX_LABEL_BYTES - 1 // leaves room for any map's name
};

// A cleared flag keeps its slot, so nothing ever has to be moved up.
typedef enum FlagState {
    SLOT_FREE,
    SLOT_CLEAR,
    SLOT_CLAIMED,
    SLOT_SET,
} FlagState;

struct FlagSlot {
    uint64_t hash;
    uint32_t key; // where it starts in `keys`
    FlagState state;
};

static const char *key_of(const Flags *flags, const FlagSlot *slot) {
    return (const char *)flags->keys.bytes + slot->key;
}

// The generator's mixing spreads keys that differ only in their last digit.
static uint64_t hash_key(const char *key) {
    return rng_next(&(Rng){hash_text(HASH_START, key)});
}

// The key's slot, or the free one where it would go.
static FlagSlot *probe(const Flags *flags, uint64_t hash, const char *key) {
    for (uint64_t at = hash;; at++) {
        FlagSlot *slot = &flags->slots[at & (uint64_t)(flags->capacity - 1)];
        if (slot->state == SLOT_FREE ||
            (slot->hash == hash && strcmp(key_of(flags, slot), key) == 0)) {
            return slot;
        }
    }
}

static void make_room(Flags *flags, int extra) {
    Flags old = *flags;
    while (flags->capacity < 2 * (flags->used + extra)) {
        flags->capacity = int_max(16, 2 * flags->capacity);
    }
    if (flags->capacity == old.capacity) {
        return;
    }
    flags->slots = ALLOC(FlagSlot, flags->capacity);
    for (int i = 0; i < old.capacity; i++) {
        if (old.slots[i].state != SLOT_FREE) {
            *probe(flags, old.slots[i].hash, key_of(flags, &old.slots[i])) = old.slots[i];
        }
    }
    free(old.slots);
}

// Returns the state that it had.
static FlagState change(Flags *flags, const char *key, FlagState state) {
    make_room(flags, 1);
    uint64_t hash = hash_key(key);
    FlagSlot *slot = probe(flags, hash, key);
    if (slot->state == SLOT_FREE) {
        *slot = (FlagSlot){hash, (uint32_t)flags->keys.size, SLOT_CLEAR};
        buffer_append(&flags->keys, key, strlen(key) + 1);
        flags->used++;
    }
    FlagState before = slot->state;
    if (state != SLOT_CLAIMED || before == SLOT_CLEAR) {
        slot->state = state;
    }
    flags->digest ^= (before == SLOT_SET) != (slot->state == SLOT_SET) ? hash : 0;
    return before;
}

void flags_unshare(Flags *flags) {
    UNSHARE(flags->slots, flags->capacity, flags->capacity);
    UNSHARE(flags->keys.bytes, flags->keys.size, flags->keys.capacity);
}

void flags_free(Flags *flags) {
    free(flags->slots);
    buffer_free(&flags->keys);
    *flags = (Flags){0};
}

void flags_reserve(Flags *flags, const Flags *likely) {
    make_room(flags, likely->used + 1);
    buffer_reserve(&flags->keys, likely->keys.size + 1);
}

bool flags_has(const Flags *flags, const char *key) {
    return flags && flags->used > 0 && probe(flags, hash_key(key), key)->state == SLOT_SET;
}

bool flags_set(Flags *flags, const char *key) {
    return change(flags, key, SLOT_SET) != SLOT_SET;
}

bool flags_claim(Flags *flags, const char *key) {
    return change(flags, key, SLOT_CLAIMED) == SLOT_CLEAR;
}

void flags_clear(Flags *flags, const char *key) {
    change(flags, key, SLOT_CLEAR);
}

const char *flags_next(const Flags *flags, int *cursor) {
    while (*cursor < flags->capacity) {
        const FlagSlot *slot = &flags->slots[(*cursor)++];
        if (slot->state == SLOT_SET) {
            return key_of(flags, slot);
        }
    }
    return NULL;
}

const char *flags_next_known(const Flags *flags, size_t *cursor) {
    if (*cursor >= flags->keys.size) {
        return NULL;
    }
    const char *key = (const char *)flags->keys.bytes + *cursor;
    *cursor += strlen(key) + 1;
    return key;
}

static FlagKey key_from(const char *map, Bytes name) {
    FlagKey key = {""};
    if (name.size > 0) {
        bool has_map = memchr(name.data, '/', name.size);
        snprintf(key.text, sizeof key.text, "%s%s%.*s", has_map ? "" : map, has_map ? "" : "/",
                 (int)name.size, name.data);
    }
    return key;
}

FlagKey flag_key(const char *map, const char *name) {
    return key_from(map, text_trim(text_bytes(name ? name : "")));
}

static bool check_name(Bytes name, Error *error) {
    return (name.size > 0 && name.size <= MAX_NAME && name.data[0] != '!' &&
            !memchr(name.data, '&', name.size) &&
            text_is_plain((const char *)name.data, name.size)) ||
           FAIL(error, "'%.*s' is not a flag's name: one line of 1 to %d bytes, with no & or !",
                (int)(name.size < 60 ? name.size : 60), name.data, MAX_NAME);
}

bool flag_name_check(const char *name, Error *error) {
    return !name || check_name(text_trim(text_bytes(name)), error);
}

bool flag_matches(const char *pattern, const char *key) {
    size_t length = strlen(pattern);
    return length > 0 && pattern[length - 1] == '*' ? strncmp(pattern, key, length - 1) == 0
                                                    : strcmp(pattern, key) == 0;
}

void flags_clear_matching(Flags *flags, const char *pattern) {
    if (!strchr(pattern, '*')) {
        if (flags_has(flags, pattern)) {
            flags_clear(flags, pattern);
        }
        return;
    }
    for (FlagSlot *slot = flags->slots; slot != END_OF(flags->slots, flags->capacity); slot++) {
        if (slot->state == SLOT_SET && flag_matches(pattern, key_of(flags, slot))) {
            slot->state = SLOT_CLEAR;
            flags->digest ^= slot->hash;
        }
    }
}
