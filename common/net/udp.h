// The real network, through ENet.
#pragma once

#include "common/net/faults.h"
#include "common/net/transport.h"
#include "common/os/log.h"

enum {
    UDP_MAX_PEERS = 4095,
    UDP_SPARE_PEERS = 95, // for those still in the handshake, and to tell newcomers that it is full
    UDP_PING_MS = 1000,   // ENet's own 500 costs a full server over a millisecond more a tick
    CONNECT_BURST = 32,   // from one address
    CONNECTS_PER_SECOND = 4,
};

typedef struct ListenDesc {
    Address address; // port 0 takes a free one
    int max_clients;
    bool limits_loopback; // otherwise loopback may connect as fast as it likes
    Log log;
    int inlets; // how many it should have, at most; the caller must then poll them all
} ListenDesc;

// NULL on failure. `bound` is the address that it got.
Transport *udp_listen(const ListenDesc *desc, Address *bound, Error *error);

// Not yet connected: see transport_dial. With any faults, datagrams go through a relay.
Transport *udp_client(Address server, Faults faults, uint64_t seed, Error *error);
