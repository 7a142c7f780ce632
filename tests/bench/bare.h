// The least that a server could do: send datagrams of one size, and read the answers.
#pragma once

typedef struct Traffic {
    int clients, packets_a_second, datagram_bytes, packets_an_answer;
} Traffic;

// Each gives the microseconds of CPU time that a client costs in a second, and fails unless it has
// kept up. The first goes through ENet, and the second is sendmmsg and recvmmsg and nothing else.
double bare_enet_cost(Traffic traffic, int seconds);
double bare_socket_cost(Traffic traffic, int seconds);
