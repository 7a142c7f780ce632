// A player's end of a WebSocket, as a browser's would be, for a server on loopback.
#pragma once

#include "common/net/transport.h"

// It waits while it dials, and dials once.
Transport *web_client(Address server);
