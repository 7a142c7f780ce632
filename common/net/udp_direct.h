// Sending an unreliable packet as ENet would, but without ENet, which allocates twice for each,
// makes a system call for each, and cannot be used by two threads.
#pragma once

#include "common/net/lane.h"
#include "common/net/udp_state.h"

// False, with nothing done, if it had better go through ENet.
bool udp_send_direct(Udp *udp, Lane *lane, int peer, Bytes packet);
