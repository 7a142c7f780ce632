// The inside of a Cluster, shared by the files of this folder.
#pragma once

#include "server/host/state.h"

// A connection whose hello waits for the save.
typedef struct Caller {
    bool is_waiting;
    uint64_t serial; // of its link
    Micros since, may_ask;
} Caller;

typedef struct Callers {
    Caller *by_peer;
    int count; // that are waiting
    int next;  // the peer to be asked for first
    int asked_peers[MAX_KNOCKS];
    uint64_t asked_serials[MAX_KNOCKS];
} Callers;

// A key that the save counts as this server's. It is let go once it has no seat.
typedef struct Hold {
    PublicKey key;
    int seat;
    uint32_t listed; // a hash of what the other servers have been told of it
    bool is_going;   // in the turn under way

    // Once its squad has been handed over:
    int peer; // to be told where to go when that is saved, or NO_PEER
    uint64_t serial;
    Route route;
    SavedPlayer *pass; // for a guest
} Hold;

typedef struct Cluster {
    Errands errands; // of the turn under way
    int64_t epoch;
    uint64_t terms, world; // the second is a digest of the first and of its files
    Micros lease_until, next_turn, may_wish;
    bool is_failing; // the last turn did
    bool is_adrift;  // its lease has run out, and it has no new one yet
    bool is_stopping;
    uint64_t handovers, leases_lost;

    Callers callers;
    Hold *holds;
    int hold_count, hold_capacity;
    Holdings holdings;
    News *outbox;
    int outbox_count;
    Colleague *servers;
    int server_count;
    Prose server_list; // as clients are told it
} Cluster;
