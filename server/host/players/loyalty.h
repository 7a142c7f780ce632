// Keeping a player on one side for as long as a round goes on, since whoever changed sides would
// take along all that they had seen.
#pragma once

#include "server/host/core.h"

enum {
    LOYALTY_MINUTES = 10, // after which what they saw is stale, even in a world with no rounds
};

typedef struct Leaver {
    PublicKey key;
    char team[MAX_NAME_BYTES + 1];
    int map;
    uint32_t round;
    Micros left_at;
} Leaver;

// Those who have lately left, the oldest overwritten first. Zeroed is empty; release with free().
typedef struct Loyalty {
    Leaver *leavers;
    int count, next;
} Loyalty;

// Just before a seat is given up.
void loyalty_note_leaver(Loyalty *loyalty, const HostCore *core, int seat);

// The team whose side that key must keep to, or NO_TEAM if it is free.
int loyalty_team_of(const Loyalty *loyalty, const HostCore *core, const PublicKey *key);
