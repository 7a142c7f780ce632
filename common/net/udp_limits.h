// How many may connect to a server, and how fast.
#pragma once

enum {
    UDP_MAX_PEERS = 4095,
    UDP_SPARE_PEERS = 95, // for those still in the handshake, and to tell newcomers that it is full
    CONNECT_BURST = 32,   // from one address
    CONNECTS_PER_SECOND = 4,
};
