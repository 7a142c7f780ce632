// Who gets a place on a server.
//
// Left alone, ENet gives a place for half a minute to anyone who sends one datagram, and says
// nothing when it has none left. So strangers are limited by address, expire in seconds, and lose
// their place to a newcomer, the oldest first. Real players then get in whoever else is knocking.
#pragma once

#include "common/net/udp_state.h"

// ENet's intercept hook: sees each datagram first, and returns 1 to swallow it.
int udp_gate_inspect(ENetHost *host, ENetEvent *event);

// Drops peers that have gone too long without being admitted, or without finishing closing.
void udp_gate_expire(Udp *udp);
