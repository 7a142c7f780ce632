// The least that a server on ENet can cost: it sends each client a packet, and reads its answer.
#pragma once

// The share of a core that it takes, over `seconds`, with 30 ticks a second.
double bare_enet_cost(int clients, int packets_a_second, int datagram_bytes, int seconds);
