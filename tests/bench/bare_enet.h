// The least that a server on ENet could do: send packets of one size, and read an answer to each.
#pragma once

// Processes.
typedef struct Bare {
    int server, clients;
} Bare;

// Returns once all are connected.
Bare bare_enet_start(int clients, int packets_a_second, int datagram_bytes);

// Fails unless it has kept up.
void bare_enet_stop(Bare bare);
