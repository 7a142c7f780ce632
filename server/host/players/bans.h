// The keys that are kept out: those in the save, and those in the operator's file.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/net/keys.h"

#define BANNED_TEXT "this key is banned from the server"

typedef struct Ban {
    PublicKey key;
    bool is_in_file;
} Ban;

typedef struct Bans {
    Ban *list; // in order of key
    int count;
} Bans;

// From a save's keys, which are end to end and in order.
Bans bans_make(Bytes keys);
void bans_free(Bans *bans);

// NULL if it is not banned.
const Ban *bans_find(const Bans *bans, const PublicKey *key);

void bans_add(Bans *bans, const PublicKey *key);
void bans_add_from_file(Bans *bans, const PublicKey *key);
void bans_lift(Bans *bans, const PublicKey *key);

// A file of public keys, one a line. Whatever follows a # is a comment.
bool bans_read_file(Bans *bans, const char *path, Error *error);
