#include "protocol/codec/delta.h"

typedef struct Merge {
    const Snapshot *snapshot;
    const View *baseline;
    int next_known;  // in the baseline
    int next_number; // in the changes
    View *result;
    int capacity;
    Error *error;
} Merge;

static bool has_bit(Bytes bits, int index) {
    return (size_t)index / 8 < bits.size && (bits.data[index / 8] >> index % 8 & 1);
}

static bool add(Merge *merge, ViewEntity entity) {
    if (merge->result->count == merge->capacity) {
        return FAIL(merge->error, "a snapshot has over %d entities", merge->capacity);
    }
    merge->result->entities[merge->result->count++] = entity;
    return true;
}

static bool carry_over_below(Merge *merge, int64_t slot) {
    const View *baseline = merge->baseline;
    for (; merge->next_known < baseline->count && baseline->entities[merge->next_known].slot < slot;
         merge->next_known++) {
        ViewEntity entity = baseline->entities[merge->next_known];
        if (!has_bit(merge->snapshot->deferred, merge->next_known)) {
            entity.tick = merge->snapshot->tick;
        }
        if (!has_bit(merge->snapshot->removed, merge->next_known) && !add(merge, entity)) {
            return false;
        }
    }
    return true;
}

// Adds the next difference to a field if the mask's lowest bit is set, and moves the mask on.
static int32_t apply(const int32_t **differences, int32_t *mask, int32_t value, int32_t largest,
                     bool *ok) {
    int64_t sum = (int64_t)value + (*mask & 1 ? *(*differences)++ : 0);
    *mask >>= 1;
    sum = largest == 255 ? sum & 255 : sum;
    *ok = *ok && sum >= 0 && sum <= largest;
    return *ok ? (int32_t)sum : 0;
}

static bool read_change(Merge *merge, ViewEntity *entity, int32_t mask) {
    const Ints *changes = &merge->snapshot->changes;
    const int32_t *differences = changes->values + merge->next_number;
    merge->next_number += __builtin_popcount((uint32_t)mask);
    if (mask < 0 || merge->next_number > changes->count) {
        return FAIL(merge->error, "a snapshot's changes are cut short");
    }
    bool ok = true;
#define X(type, name, largest, ...) \
    entity->name = (type)apply(&differences, &mask, entity->name, largest, &ok);
    ENTITY_FIELDS(X)
#undef X
    entity->tick = merge->snapshot->tick;
    return (ok && mask == 0) ||
           FAIL(merge->error, "a snapshot puts a field of entity %u out of range", entity->slot);
}

static bool merge_changes(Merge *merge) {
    const Ints *changes = &merge->snapshot->changes;
    for (int64_t slot = 0; merge->next_number < changes->count;) {
        const int32_t *head = changes->values + merge->next_number;
        merge->next_number += 2;
        slot += head[0];
        if (merge->next_number > changes->count || head[0] < 1 || slot > MAX_ENTITY_SLOT) {
            return FAIL(merge->error, "a snapshot's changes are cut short or out of order");
        }
        if (!carry_over_below(merge, slot)) {
            return false;
        }
        const ViewEntity *known = view_seek(merge->baseline, &merge->next_known, (uint32_t)slot);
        merge->next_known += known != NULL;
        ViewEntity entity = known ? *known : (ViewEntity){.slot = (uint32_t)slot};
        if (!read_change(merge, &entity, head[1]) || !add(merge, entity)) {
            return false;
        }
    }
    return carry_over_below(merge, INT64_MAX);
}

bool delta_apply(const Snapshot *snapshot, const View *baseline, View *result, int capacity,
                 Error *error) {
    const View nothing = {0};
    Merge merge = {snapshot, baseline ? baseline : &nothing, 0, 0, result, capacity, error};
    result->tick = snapshot->tick;
    result->count = 0;
    return merge_changes(&merge);
}

bool delta_read(const Snapshot *snapshot, const View *baseline, View *result, int capacity,
                Error *error) {
    return delta_apply(snapshot, baseline, result, capacity, error) &&
           (view_checksum(result) == snapshot->checksum ||
            FAIL(error, "the view of tick %u does not match the server's checksum",
                 snapshot->tick));
}
