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

// The rest move many datagrams in one call, where the system can, on a socket of the caller's.

enum {
    MOST_SENT_AT_ONCE = 32,
    MOST_SORTED_AT_ONCE = 64,
    MOST_SORTED_BYTES = 64,
};

typedef struct Datagram {
    Address address; // of the other end
    Bytes bytes;
} Datagram;

// Returns how many went before the first that failed, whose cause is left for sockets_take_error.
int socket_send_batch(uintptr_t socket, const Datagram *batch, int count);

// A datagram of up to MOST_SORTED_BYTES that starts with the 16 bits of `mark`, and then 16 of a
// number, goes to the socket `number / run % sockets`.
typedef struct SortRule {
    int mark, run, sockets;
} SortRule;

// Opens the rule's sockets on the port of `first`, which still gets all other datagrams. False,
// with none opened, if the system cannot sort.
bool socket_sort(uintptr_t first, SortRule rule, uintptr_t *sockets);

typedef struct SortedBatch {
    int count;
    Datagram datagrams[MOST_SORTED_AT_ONCE];
    uint8_t rooms[MOST_SORTED_AT_ONCE][MOST_SORTED_BYTES];
} SortedBatch;

void socket_receive_sorted(uintptr_t socket, SortedBatch *batch);
