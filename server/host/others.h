// The players who are on the other servers of a shared world. Each keeps its place in the list.
#pragma once

#include "common/net/keys.h"
#include "protocol/codec/message.h"
#include "server/store/errands.h"

typedef struct Other {
    int64_t epoch; // of its server
    PublicKey key;
    PlayerNews news; // with no number or title. If it is PRESENCE_GONE, the place is free
} Other;

// Zeroed is empty. Release with others_free.
typedef struct Others {
    Other *all;
    int count;
} Others;

void others_free(Others *others);

void others_hear(Others *others, const News *presence);

// Forgets the players of every server but these.
void others_keep(Others *others, const Colleague *servers, int count);

// By key, or else by name. NULL if there is none.
const Other *others_find(const Others *others, const PublicKey *key, const char *name);
