// A page's transport: a WebSocket to the server that it came from, or to another of the same world.
#pragma once

#include "common/net/transport.h"

// Not yet connected: see transport_dial. There is one at a time.
Transport *dial_from_page(void);
