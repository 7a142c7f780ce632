// common/net: carrying packets. Everything here offers or wraps the one Transport interface.
#pragma once

#include "common/net/address.h"    // IPv4 addresses
#include "common/net/datagram.h"   // plain UDP
#include "common/net/faults.h"     // loss, delay and jitter
#include "common/net/invitation.h" // a host's addresses, and sortie:// links
#include "common/net/ip.h"         // addresses of IPv6 too, for the page
#include "common/net/joined.h"     // several transports as one
#include "common/net/keys.h"       // key pairs and their files
#include "common/net/local.h"      // the operator's line, for its owner alone
#include "common/net/pair.h"       // a server and its one client, in one process
#include "common/net/rate.h"       // token buckets
#include "common/net/router.h"     // opening a home router's ports
#include "common/net/secure.h"     // encryption, round any other transport
#include "common/net/send_queue.h" // sending from several threads
#include "common/net/transport.h"  // the interface
#include "common/net/udp.h"        // the real network, through ENet
#include "common/net/websocket.h"  // the way in for browsers
