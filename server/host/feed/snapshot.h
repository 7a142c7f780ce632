// Fitting what one player sees into one datagram.
#pragma once

#include "server/host/core.h"

// What one connection has been sent of one map, and has acknowledged. Zeroed is nothing.
typedef struct SnapshotsSent {
    uint32_t map_serial;
    bool has_ack;
    Tick acked;
    int count, spare_count;
    size_t size;         // of the last
    Keepsake *spares[4]; // to be used again: as many as one acknowledgement usually frees
    struct SentView {
        Tick tick;
        Keepsake *keepsake;
    } views[SNAPSHOT_HISTORY]; // oldest first; none is from before the one acknowledged
} SnapshotsSent;

// One thread's scratch.
typedef struct SnapshotDesk {
    DeltaWriter delta;
    Sketch view;
} SnapshotDesk;

SnapshotDesk snapshot_desk_make(void);
void snapshot_desk_free(SnapshotDesk *desk);

void snapshot_begin_map(SnapshotsSent *sent, uint32_t map_serial);
void snapshot_free(SnapshotsSent *sent);

void snapshot_on_ack(SnapshotsSent *sent, Tick tick);

void snapshot_send(SnapshotsSent *sent, SnapshotDesk *desk, Links *links, int peer,
                   const Instance *instance, const Sight *sight);
