// A way for each of several threads to send through one transport, to peers that no other thread is
// sending to, while nothing else uses it. A packet that needs no more of the transport goes out in
// a batch, from that thread. Any other waits in the lane until the threads are done.
#pragma once

#include "common/net/transport.h"

Lane *lane_create(void);
void lane_destroy(Lane *lane);

void lane_send(Lane *lane, Transport *transport, int peer, int channel, Bytes packet);

// Sends what is left of its batch, and hands the transport what has waited. For when no thread is
// sending, and before anything else is.
void lane_merge(Lane *lane);

// The rest are for transports.

void lane_keep(Lane *lane, Transport *transport, int peer, int channel, Bytes packet);
bool lane_has_just_kept_for(const Lane *lane, int peer);

// Where a batch goes, and the count of bytes that lane_merge adds it to.
typedef struct Outlet {
    uintptr_t socket;
    uint64_t *bytes_sent;
} Outlet;

void lane_add_to_batch(Lane *lane, Outlet outlet, Address to, Bytes header, Bytes packet);
