// A way for each of several threads to send through one transport, to peers that no other thread is
// sending to, while nothing else uses it. A packet that needs no more of the transport goes out in
// a batch, from that thread. Any other waits in the queue until the threads are done.
#pragma once

#include "common/net/transport.h"

SendQueue *send_queue_create(void);
void send_queue_destroy(SendQueue *queue);

void send_queue_add(SendQueue *queue, Transport *transport, int peer, int channel, Bytes packet);

// Sends what is left of its batch, and hands the transport what has waited. For when no thread is
// sending, and before anything else is.
void send_queue_flush(SendQueue *queue);

// The rest are for transports.

void send_queue_keep(SendQueue *queue, Transport *transport, int peer, int channel, Bytes packet);
bool send_queue_has_just_kept_for(const SendQueue *queue, const Transport *transport, int peer);

// A socket, and counts that any thread may add to.
typedef struct Outlet {
    uintptr_t socket;
    _Atomic uint64_t bytes_sent, failures;
} Outlet;

// A tick's datagrams leave in a burst, which the system's buffer may be too small for, though the
// link is fast enough. So a sender waits for room, but only for so long in one tick.
#define OUTLET_PATIENCE (12 * MILLISECOND)

// Until the buffer is half empty. Adds to `waited`; false if that has reached the limit.
bool outlet_wait(const Outlet *outlet, Micros *waited);

void send_queue_batch(SendQueue *queue, Outlet *outlet, Address to, Bytes header, Bytes packet);
