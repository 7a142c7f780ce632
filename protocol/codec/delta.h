// A view as its difference from a baseline that the other side is known to have.
// An unchanged entity costs nothing; a changed one costs its slot's distance from the last, a mask
// of fields, and the difference in each. Changes that do not fit are deferred, the least urgent
// first.
#pragma once

#include "protocol/codec/message.h"

typedef struct DeltaItem DeltaItem;

// Scratch space for views of up to a given number of entities.
typedef struct DeltaWriter {
    DeltaItem *items;
    int *by_urgency;
    int32_t *changes;
    uint8_t *removed, *deferred;
} DeltaWriter;

DeltaWriter delta_writer_make(int max_entities);
void delta_writer_free(DeltaWriter *writer);

typedef struct DeltaRequest {
    const View *baseline; // NULL for none
    const View *wanted;
    int budget; // bytes for the changes and the two masks

    // Asked only when not everything fits. `known` is the entity in the baseline, or NULL.
    uint8_t (*urgency)(const void *context, const ViewEntity *entity, const ViewEntity *known);
    const void *context;
} DeltaRequest;

// Fills in all of `snapshot` but its map and its effects, with lists that point into the writer.
// `result` becomes the view that the reader will have; its array must have room for `wanted`.
void delta_write(DeltaWriter *writer, const DeltaRequest *request, Snapshot *snapshot,
                 View *result);

// Applies a snapshot from a peer to `baseline` (NULL for none), and checks the checksum.
bool delta_read(const Snapshot *snapshot, const View *baseline, View *result, int capacity,
                Error *error);
