// A network inside one process, on whatever clock the caller keeps. It loses, delays, duplicates,
// reorders and partitions by a seed, so a whole server and its clients can be run and re-run.
// A lost reliable packet shows as the delay of sending it again.
#pragma once

#include "common/net/faults.h"
#include "common/net/transport.h"

typedef struct MemoryNet MemoryNet;

// Destroy its transports before it.
MemoryNet *memory_net_create(uint64_t seed);
void memory_net_destroy(MemoryNet *net);

void memory_net_set_faults(MemoryNet *net, Faults faults);

// There is one server at a time. Destroying it is like its process dying.
Transport *memory_net_listen(MemoryNet *net, int max_peers);
Transport *memory_net_client(MemoryNet *net, Address address);

// Cuts a client off. If that lasts NET_TIMEOUT, both ends lose the connection.
void memory_net_partition(Transport *client, Micros now, Micros duration);
