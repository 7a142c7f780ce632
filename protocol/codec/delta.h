// A view as its difference from a baseline that the other side is known to have.
// An unchanged entity costs nothing; a changed one costs its slot's distance from the last, a mask
// of fields, and the difference in each. Changes that do not fit are deferred, the least urgent
// first.
#pragma once

#include "protocol/codec/message.h"

// Scratch space for views of up to a given number of entities.
typedef struct DeltaWriter {
    struct DeltaItem *items;
    int *by_urgency;
    uint8_t *changes, *removed, *deferred;
} DeltaWriter;

DeltaWriter delta_writer_make(int max_entities);
void delta_writer_free(DeltaWriter *writer);

// Remembers how each entity of one map has changed, for the next player who saw it at the same two
// ticks. It relies on an entity's public fields being the same in every view of one tick.
typedef struct DeltaMemory {
    void *block;
    struct Change *changes; // in that, each on a line of the cache
    uint32_t slots;
} DeltaMemory;

DeltaMemory delta_memory_make(int highest_slot);
void delta_memory_free(DeltaMemory *memory);

typedef struct DeltaRequest {
    const View *baseline; // NULL for none
    int budget;           // bytes for the changes and the two masks

    // Asked only when not everything fits. `known` is the entity in the baseline, or NULL.
    uint8_t (*urgency)(const void *context, const ViewEntity *entity, const ViewEntity *known);
    const void *context;
    DeltaMemory *memory; // or NULL
} DeltaRequest;

// Fills in all of `snapshot` but its map and its effects, with lists that point into the writer.
// `view` is what the reader should have, and becomes what it will have.
void delta_write(DeltaWriter *writer, const DeltaRequest *request, View *view, Snapshot *snapshot);

// Applies a snapshot from a peer to `baseline` (NULL for none), and checks the checksum.
bool delta_read(const Snapshot *snapshot, const View *baseline, View *result, int capacity,
                Error *error);
