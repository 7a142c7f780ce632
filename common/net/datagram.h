// Plain UDP sockets that never wait.
#pragma once

#include "common/base/alloc.h"
#include "common/net/address.h"

typedef struct Datagrams Datagrams;

typedef enum DatagramsUse {
    DATAGRAMS_PLAIN,
    DATAGRAMS_SHARED, // others may have the same port, and each gets a broadcast
    DATAGRAMS_BROADCASTING,
} DatagramsUse;

// Port 0 takes a free one, and `address` is then told which. NULL on failure.
Datagrams *datagrams_open(Address *address, DatagramsUse use, Error *error);
void datagrams_close(Datagrams *datagrams); // NULL is none

// One that cannot be sent is lost, like any other.
void datagrams_send(Datagrams *datagrams, Address to, Bytes bytes);

// False if none is waiting. It is good until the next. One of over 4 KiB comes empty.
bool datagrams_receive(Datagrams *datagrams, Address *from, Bytes *bytes);

// The rest send many datagrams in one call, where the system can, on a socket of the caller's.

enum {
    MOST_SENT_AT_ONCE = 32
};

typedef struct Datagram {
    Address address; // of the other end
    Bytes bytes;
} Datagram;

// Returns how many went before the first that failed, whose cause is left for sockets_take_error.
int socket_send_batch(uintptr_t socket, const Datagram *batch, int count);
