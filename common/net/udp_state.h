// What udp.c, which moves packets, shares with udp_gate.c, which decides who gets a place.
#pragma once

#include "common/net/rate.h"
#include "common/net/relay.h"
#include "common/net/transport.h"
#include "common/net/udp_pace.h"

#include <enet/enet.h>

// Our side of one of ENet's peers.
typedef struct Slot {
    bool announced; // the layer above knows of it
    bool admitted;
    bool lost;    // it has been dropped, and the layer above is yet to be told
    bool timed;   // `since` is set
    Micros since; // when it was first seen, or closed
    int backlog;
    Pace pace;
} Slot;

typedef struct Udp {
    Transport transport;
    ENetHost *host;
    Slot *slots;
    int lost_count;
    Micros now;
    int passes; // over the socket, since the caller began to poll
    bool drained;
    ENetEvent held;        // from the last pass, and not yet handed on
    ENetPacket *delivered; // the last, which an event may still point into
    uint64_t bytes_received, bytes_sent, sends_failed;

    // A server has these,
    AddressBuckets *connects;
    bool limits_loopback;
    struct Inlet *inlets;
    Log log;
    uint64_t failures_logged;
    Bucket complaints;
    int burst,
        unsent; // datagrams that half of its buffer holds, and packets given to ENet since a pass
    Micros waited; // for room there, in this tick
    // and a client these.
    Address server, first_server;
    uint32_t answers_from; // a host with several addresses may not use the one that was dialled
    Relay *relay;
} Udp;

// Ends a connection at once.
void udp_drop(Udp *udp, int peer);
