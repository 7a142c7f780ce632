// A view as its difference from a baseline that the other side is known to have.
// An unchanged entity costs nothing; a changed one costs its slot's distance from the last, a mask
// of fields, and the difference in each. Changes that do not fit are deferred, the least urgent
// first.
#pragma once

#include "protocol/codec/message.h"
#include "protocol/codec/sketch.h"

// All that writing changes, besides the view that it is given. So two threads, each with a writer
// of its own, can write snapshots of one map at once.
typedef struct DeltaWriter {
    struct DeltaItem *items;
    int *by_urgency;
    uint8_t *changes, *removed, *deferred;
    struct Remembered *places; // the changes that it has packed lately
    void *block;               // that they lie in
} DeltaWriter;

// For views of up to that many entities, of any number of maps.
DeltaWriter delta_writer_make(int max_entities);
void delta_writer_free(DeltaWriter *writer);

typedef struct DeltaRequest {
    const Past *past;       // of the map, up to the view's tick
    const Sketch *baseline; // NULL for none
    int budget;             // bytes for the changes and the two masks

    // Asked only when not everything fits. `waited` is how many ticks old the baseline's entity is,
    // or -1 if it has none.
    uint8_t (*urgency)(const void *context, const ViewEntity *entity, int waited);
    const void *context;

    // Names the Past: a change is then packed once, and copied for the next player who saw the
    // entity at the same two ticks. Zero for none.
    uint32_t run;
} DeltaRequest;

// Fills in all of `snapshot` but its map and its effects, with lists that point into the writer.
// `view` is what the reader should have, and becomes what it will have. Each entity that is
// deferred may add a copy to it.
void delta_write(DeltaWriter *writer, const DeltaRequest *request, Sketch *view,
                 Snapshot *snapshot);

// Applies a snapshot from a peer to `baseline` (NULL for none). The second also checks the
// checksum.
bool delta_apply(const Snapshot *snapshot, const View *baseline, View *result, int capacity,
                 Error *error);
bool delta_read(const Snapshot *snapshot, const View *baseline, View *result, int capacity,
                Error *error);
