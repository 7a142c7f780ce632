// One server's transport made of several, so that a host can take players by more than one way.
// The first part's peers and inlets keep their numbers, and each later part's follow on.
#pragma once

#include "common/net/transport.h"

// Takes over the parts, and destroys them when it is destroyed. Put the secure channel round the
// whole, so that all connections are numbered in one order.
Transport *transport_join(Transport *const *parts, int count);
