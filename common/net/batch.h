// Many datagrams in one call to the system.
#pragma once

#include "common/base/alloc.h"
#include "common/net/address.h"
#include "common/net/sockets.h"

enum {
    MOST_IN_A_BATCH = 32
};

typedef struct Outgoing {
    Address to;
    Bytes datagram;
} Outgoing;

// Sends up to MOST_IN_A_BATCH, in one call where the system has one. Returns how many went before
// the first that failed, whose cause is left for sockets_take_error.
int batch_send(uintptr_t socket, const Outgoing *batch, int count);

static inline struct sockaddr_in batch_place_of(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = address.host};
}
