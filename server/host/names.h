// Who owns which name. A name belongs to the first key that used it, and a key has one at a time.
#pragma once

#include "common/net/keys.h"
#include "protocol/types/limits.h"

enum {
    MAX_NAMES = 65536
};

// Guests own no name. Theirs start with this, which nobody else's may.
#define GUEST_MARK '~'

typedef struct NameEntry {
    PublicKey key;
    char name[MAX_NAME_BYTES + 1];
} NameEntry;

// Zeroed is empty.
typedef struct Names {
    NameEntry *entries;
    int count;
} Names;

// Gives the key that name, and frees any other that it had. Letter case does not make a name new.
// The error is for the player to read.
bool names_claim(Names *names, const PublicKey *key, const char *name, Error *error);
void names_free(Names *names);
