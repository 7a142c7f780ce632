// Receiving a small unreliable packet as ENet would, but without ENet, which allocates three times
// for each, makes a system call for each, and cannot be used by two threads.
#pragma once

#include "common/net/udp_state.h"

// Opens up to that many, or none where the system cannot sort datagrams.
void udp_inlets_open(Udp *udp, int count);
void udp_inlets_close(Udp *udp);

ENetSocket udp_inlets_socket(const Udp *udp, int inlet);

bool udp_inlets_poll(Udp *udp, int inlet, NetEvent *event);

// The bytes that have come through them since it was last asked.
uint64_t udp_inlets_take_count(Udp *udp);
