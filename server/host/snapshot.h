// Fitting what one player sees into one datagram.
#pragma once

#include "protocol/codec/history.h"
#include "server/host/core.h"

// What one connection has been sent of one map, and has acknowledged. Zeroed is nothing.
typedef struct SnapshotsSent {
    uint32_t map_serial;
    bool has_ack;
    Tick acked;
    History history;
} SnapshotsSent;

void snapshot_begin_map(SnapshotsSent *sent, uint32_t map_serial);
void snapshot_free(SnapshotsSent *sent);

void snapshot_on_ack(SnapshotsSent *sent, Tick tick);

// `delta` is scratch.
void snapshot_send(SnapshotsSent *sent, DeltaWriter *delta, Links *links, int peer, Site *site,
                   const Sight *sight);
