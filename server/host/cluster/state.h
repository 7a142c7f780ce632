// The inside of a Cluster, shared by the files of this folder.
#pragma once

#include "server/host/state.h"

// A connection whose hello waits for the save.
typedef struct PendingJoin {
    bool is_waiting;
    uint64_t serial; // of its link
    Micros since, may_ask;
} PendingJoin;

typedef struct PendingJoins {
    PendingJoin *by_peer;
    int count; // that are waiting
    int next;  // the peer to be asked for first
    int asked_peers[MAX_JOIN_REQUESTS];
    uint64_t asked_serials[MAX_JOIN_REQUESTS];
} PendingJoins;

// A key that the save counts as this server's. It is let go once it has no seat.
typedef struct Hold {
    PublicKey key;
    int seat;
    uint32_t listed; // a hash of what the other servers have been told of it
    bool is_going;   // in the turn under way

    // Once its squad has been handed over:
    int peer; // to be told where to go when that is saved, or NO_PEER
    uint64_t serial;
    Placement placement;
    SavedPlayer *pass; // for a guest
} Hold;

typedef struct Cluster {
    Exchange exchange; // of the turn under way
    int64_t epoch;
    uint64_t terms, world; // the second is a digest of the first and of its files
    Micros lease_until, next_turn, may_request;
    bool is_failing;   // the last turn did
    bool has_no_lease; // its lease has run out, and it has no new one yet
    bool is_stopping;
    uint64_t handovers, leases_lost;

    PendingJoins pending;
    Hold *holds;
    int hold_count, hold_capacity;
    OwnedMaps owned_maps;
    Broadcast *outbox;
    int outbox_count;
    ServerInfo *servers;
    int server_count;
    Prose server_list; // as clients are told it
} Cluster;
