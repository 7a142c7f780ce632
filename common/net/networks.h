// The networks that this machine is on, and its own address in each.
#pragma once

#include "common/net/address.h"

enum {
    MAX_NETWORKS = 32
};

// All in network byte order.
typedef struct LocalNetwork {
    uint32_t host, mask;
    bool can_broadcast;
} LocalNetwork;

typedef struct Networks {
    LocalNetwork all[MAX_NETWORKS];
    int count;
} Networks;

// Those that are up, loopback among them. It sends nothing.
Networks networks_list(void);

static inline bool network_has(const LocalNetwork *network, Address address) {
    return ((network->host ^ address.host) & network->mask) == 0;
}
