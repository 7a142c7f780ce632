// A bad network for real datagrams: a loopback port that forwards to a server and back, losing and
// delaying as told. ENet's own traffic suffers too, which faults added above it would not show.
#pragma once

#include "common/net/address.h"
#include "common/net/faults.h"

typedef struct Relay Relay;

// For one client. NULL if its two sockets cannot be made.
Relay *relay_create(Address server, Faults faults, uint64_t seed, Error *error);
void relay_destroy(Relay *relay);

// Where the client is to send.
Address relay_address(const Relay *relay);

// Forwards to another server from now on, and hears no more from the last.
void relay_aim(Relay *relay, Address server);

// Moves whatever has arrived or fallen due. Delays are only as exact as this is frequent.
void relay_pump(Relay *relay, Micros now);
