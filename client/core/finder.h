// Finding the games that are announced on the local network. It broadcasts for as long as it is
// updated, so open one only when a person asks.
#pragma once

#include "common/net/address.h"
#include "common/os/clock.h"
#include "protocol/codec/discovery.h"

enum {
    MAX_FOUND_GAMES = 64
};

#define ASK_EVERY SECOND
#define FORGET_AFTER (4 * SECOND) // with no answer

typedef struct FoundGame {
    Address address; // to join
    Announcement about;
    Micros ping; // the quickest of its answers
    Micros heard_at;
} FoundGame;

// In the order that they were found, so that a list does not shift under the pointer.
typedef struct FoundGames {
    FoundGame all[MAX_FOUND_GAMES];
    int count;
} FoundGames;

typedef struct Finder Finder;

// It asks only at `only`, or with NULL this machine and every network that it is on. NULL on
// failure.
Finder *finder_open(const Address *only, Error *error);
void finder_close(Finder *finder); // NULL is none

// Call it often, since a ping is measured by it. The list is good until the next call.
const FoundGames *finder_update(Finder *finder, Micros now);
