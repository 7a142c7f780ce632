// The system's sockets, as far as they differ.
#pragma once

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

#include "common/base/alloc.h"
#include "common/net/address.h"

enum {
    MOST_IN_A_BATCH = 32
};

typedef struct Outgoing {
    Address to;
    Bytes datagram;
} Outgoing;

// Sends up to MOST_IN_A_BATCH, in one call where the system has one. Any that fails is lost alone.
void sockets_send_batch(uintptr_t socket, const Outgoing *batch, int count);

static inline struct sockaddr_in sockets_place_of(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = address.host};
}

// The errno of the last call that failed, or zero if none has since this was last asked.
int sockets_take_error(void);
