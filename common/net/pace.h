// How fast reliable data goes to one peer, and how soon it is sent again.
//
// ENet keeps up to 64 KiB in flight, which on a slow line is seconds of queue, and doubles its wait
// at each resend, which on a lossy one holds a channel up for seconds. The round trip tells the two
// apart: it grows with a queue, and not with chance loss.
//
// ENet has no setting for either, so this file, and no other, writes a peer's private fields. A
// window could be kept outside ENet, but the doubling cannot be stopped from there, and with it a
// line that loses a fifth carries art about four times as slowly.
#pragma once

#include <enet/enet.h>

// Zeroed is a new connection.
typedef struct Pace {
    enet_uint32 window;       // bytes that may be in flight
    enet_uint32 acknowledged; // bytes since the last adjustment; the owner adds to it
    enet_uint32 quickest_ms;  // round trip
} Pace;

// Once each poll.
void pace_adjust(Pace *pace, ENetPeer *peer);
