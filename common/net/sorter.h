// Has the system sort the datagrams that come to one port. Those that hold one small unreliable
// packet of ENet's and nothing else go to sockets of their own, by peer. ENet's gets all the rest.
#pragma once

#include "common/net/address.h"
#include "common/net/sockets.h"

enum {
    MOST_SORTED_SOCKETS = 8,
    SORTED_HEADER_BYTES = 10,
    MOST_SORTED_BYTES = 64,
    MOST_SORTED_AT_ONCE = 64,
    PEERS_SORTED_TOGETHER = 32,
};

static inline int sorter_socket_of(int peer, int count) {
    return peer / PEERS_SORTED_TOGETHER % count;
}

// `first` is ENet's, and is bound. False, with none opened, if the system cannot sort.
bool sorter_open(uintptr_t first, uintptr_t *sockets, int count);

typedef struct Sorted {
    Address from;
    size_t size;
    uint8_t bytes[MOST_SORTED_BYTES];
} Sorted;

// Does not wait. Returns how many it read.
int sorter_receive(uintptr_t socket, Sorted batch[MOST_SORTED_AT_ONCE]);
