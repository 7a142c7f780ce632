// Asking a home router to let friends in: by NAT-PMP, and failing that by UPnP. A thread does the
// waiting. It asks again each minute, so a router that restarts or changes address is caught up
// with, and what a server that crashed had opened soon lapses.
#pragma once

#include "common/net/address.h"
#include "common/os/clock.h"

typedef enum RouterState {
    ROUTER_OFF,
    ROUTER_ASKING,
    ROUTER_OPEN,
    ROUTER_SILENT,
    ROUTER_REFUSED,
    ROUTER_NOT_PUBLIC, // it is behind another
    ROUTER_STATE_COUNT,
} RouterState;

// The game's, for UDP, and the page's, for TCP, which may be zero for none.
typedef struct RouterPorts {
    uint16_t game, page;
} RouterPorts;

// The last two are the router's own, as the internet sees them, while it is open.
typedef struct RouterStatus {
    RouterState state;
    uint32_t host;
    RouterPorts ports;
} RouterStatus;

typedef struct Router Router;

Router *router_open(RouterPorts ports);

// Call it often. It never waits.
RouterStatus router_update(Router *router, Micros now);

// Has the ports closed again, and waits for that. NULL is none.
void router_close(Router *router);
