// Unreliable packets in bare datagrams of Sortie's own, on ENet's port but past ENet, which
// allocates and makes a system call for each packet and cannot be used by two threads.
//
// A bare datagram is BARE_MARK, the server's number for the peer, both in two bytes with the high
// one first, and then the packet. A client asks for them as it connects, and sends its own once one
// has told it its number. They may come late or twice, and only the seal shows who sent one.
#pragma once

#include "common/net/send_queue.h"

enum {
    BARE_CONNECT_DATA = 1, // how a client asks
    BARE_MARK = 0xffff,    // ENet starts no datagram so, unless it is told to compress
    BARE_HEADER_BYTES = 4,
    PEERS_SORTED_TOGETHER = 32, // into one inlet
    MOST_INLETS = 8,
};

typedef struct Bare Bare;

// The outlet is ENet's socket, and must outlive it.
Bare *bare_create(Outlet *outlet, int max_peers, bool is_server);
void bare_destroy(Bare *bare);

// Returns how many it opened: up to `count`, or none where the system cannot sort datagrams.
int bare_open_inlets(Bare *bare, int count, int buffer_bytes);

// Where a peer that uses them is. Port 0 is a peer that does not, or has gone.
void bare_set_peer(Bare *bare, int peer, Address address);

// With no queue, it goes at once. False, with nothing done, if the peer does not take them.
bool bare_send(Bare *bare, SendQueue *queue, int peer, Bytes packet);

// Keeps a datagram from ENet's socket for bare_poll. False if it is ENet's own.
bool bare_intercept(Bare *bare, Address from, Bytes datagram);
bool bare_poll(Bare *bare, NetEvent *event);

bool bare_poll_inlet(Bare *bare, int inlet, NetEvent *event);

// The bytes that have come through the inlets since it was last asked.
uint64_t bare_take_count(Bare *bare);
