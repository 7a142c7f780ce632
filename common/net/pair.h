// A server and its one client in the same process and thread, with no socket between them.
// Nothing is lost or late: what one sends, the other has at its next poll.
#pragma once

#include "common/net/transport.h"

// Destroy each, in either order. The one that is left is disconnected.
void transport_pair(Transport **server, Transport **client);
