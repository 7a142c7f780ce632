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

// Where a batch goes, and the counts that lane_merge adds to.
typedef struct Outlet {
    uintptr_t socket;
    uint64_t *bytes_sent, *failures;
} Outlet;

// A tick's datagrams leave in a burst, which the system's buffer may be too small for, though the
// link is fast enough. So a sender waits for room, but only for so long in one tick.
#define OUTLET_PATIENCE (12 * MILLISECOND)

// Until the buffer is half empty. Adds to `waited`; false if that has reached the limit.
bool outlet_wait(uintptr_t socket, Micros *waited);

void lane_add_to_batch(Lane *lane, Outlet outlet, Address to, Bytes header, Bytes packet);
