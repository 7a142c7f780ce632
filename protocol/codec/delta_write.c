#include "protocol/codec/delta.h"

#include <string.h>

enum {
#define X(type, name, largest) BIT_##name,
    ENTITY_FIELDS(X)
#undef X
    FIELD_COUNT,
};

// One for each entity that differs from the baseline.
struct DeltaItem {
    const ViewEntity *entity, *known;
    int32_t mask;
    int32_t differences[FIELD_COUNT];
    uint8_t difference_count;
    uint8_t size;     // without the slot's gap, which depends on what else is sent
    uint8_t gap_size; // as last measured
    uint8_t urgency;
    bool sent;
};

DeltaWriter delta_writer_make(int max_entities) {
    return (DeltaWriter){.items = ALLOC(DeltaItem, max_entities),
                         .by_urgency = ALLOC(int, max_entities),
                         .changes = ALLOC(int32_t, max_entities * (FIELD_COUNT + 2)),
                         .removed = ALLOC(uint8_t, max_entities / 8 + 1),
                         .deferred = ALLOC(uint8_t, max_entities / 8 + 1)};
}

void delta_writer_free(DeltaWriter *writer) {
    free(writer->items);
    free(writer->by_urgency);
    free(writer->changes);
    free(writer->removed);
    free(writer->deferred);
    *writer = (DeltaWriter){0};
}

static void note_difference(DeltaItem *item, int bit, int32_t difference, int32_t largest) {
    if (difference != 0) {
        // Byte-sized fields wrap, so that a turn through zero is a small step.
        difference = largest == 255 ? ((difference + 128) & 255) - 128 : difference;
        item->mask |= 1 << bit;
        item->differences[item->difference_count++] = difference;
        item->size = (uint8_t)(item->size + message_int_size(difference));
    }
}

// False if there is nothing to send.
static bool compare(DeltaItem *item, const ViewEntity *entity, const ViewEntity *known) {
    static const ViewEntity NOTHING = {0};
    const ViewEntity *base = known ? known : &NOTHING;
    item->entity = entity;
    item->known = known;
    item->mask = item->difference_count = item->size = 0;
    item->sent = true;
#define X(type, name, largest) \
    note_difference(item, BIT_##name, entity->name - base->name, largest);
    ENTITY_FIELDS(X)
#undef X
    item->size = (uint8_t)(item->size + message_int_size(item->mask));
    return item->mask != 0 || !known;
}

static void set_bit(uint8_t *bits, size_t *size, int index) {
    for (; *size <= (size_t)index / 8; ++*size) {
        bits[*size] = 0;
    }
    bits[index / 8] |= (uint8_t)(1 << index % 8);
}

static int find_changes(DeltaWriter *writer, const View *baseline, const View *wanted,
                        Bytes *removed) {
    int count = 0;
    int next = 0;
    *removed = (Bytes){writer->removed, 0};
    for (int i = 0; i <= wanted->count; i++) {
        uint32_t slot = i < wanted->count ? wanted->entities[i].slot : UINT32_MAX;
        for (; next < baseline->count && baseline->entities[next].slot < slot; next++) {
            set_bit(writer->removed, &removed->size, next);
        }
        if (i < wanted->count) {
            bool known = next < baseline->count && baseline->entities[next].slot == slot;
            count += compare(&writer->items[count], &wanted->entities[i],
                             known ? &baseline->entities[next++] : NULL);
        }
    }
    return count;
}

static int size_of_changes(DeltaWriter *writer, int count) {
    int size = 0;
    uint32_t previous = 0;
    for (DeltaItem *item = writer->items; item < writer->items + count; item++) {
        if (item->sent) {
            item->gap_size = (uint8_t)message_int_size((int32_t)(item->entity->slot - previous));
            size += item->size + item->gap_size;
            previous = item->entity->slot;
        }
    }
    return size;
}

// A counting sort, the most urgent first.
static void sort_by_urgency(DeltaWriter *writer, int count, const DeltaRequest *request) {
    int starts[257] = {0};
    for (DeltaItem *item = writer->items; item < writer->items + count; item++) {
        item->urgency = request->urgency(request->context, item->entity, item->known);
        starts[256 - item->urgency]++;
    }
    for (int rank = 1; rank <= 256; rank++) {
        starts[rank] += starts[rank - 1];
    }
    for (int i = 0; i < count; i++) {
        writer->by_urgency[starts[255 - writer->items[i].urgency]++] = i;
    }
}

// Dropping a change widens the gap before the next, so the size is measured again after each round.
static void defer_until_it_fits(DeltaWriter *writer, int count, int budget) {
    int sent = count;
    for (int excess; sent > 0 && (excess = size_of_changes(writer, count) - budget) > 0;) {
        while (excess > 0 && sent > 0) {
            DeltaItem *item = &writer->items[writer->by_urgency[--sent]];
            item->sent = false;
            excess -= item->size + item->gap_size;
        }
    }
}

static Ints list_changes(DeltaWriter *writer, int count) {
    int32_t *out = writer->changes;
    uint32_t previous = 0;
    for (const DeltaItem *item = writer->items; item < writer->items + count; item++) {
        if (item->sent) {
            *out++ = (int32_t)(item->entity->slot - previous);
            *out++ = item->mask;
            for (int i = 0; i < item->difference_count; i++) {
                *out++ = item->differences[i];
            }
            previous = item->entity->slot;
        }
    }
    return (Ints){writer->changes, (int)(out - writer->changes)};
}

// A deferred entity stays as the baseline has it, tick and all; a deferred newcomer stays out.
static Bytes build_result(DeltaWriter *writer, int count, const View *baseline, const View *wanted,
                          View *result) {
    Bytes deferred = {writer->deferred, 0};
    const DeltaItem *item = writer->items;
    result->tick = wanted->tick;
    result->count = 0;
    for (const ViewEntity *entity = wanted->entities; entity < wanted->entities + wanted->count;
         entity++) {
        const DeltaItem *change =
            item < writer->items + count && item->entity == entity ? item++ : NULL;
        if (!change || change->sent) {
            result->entities[result->count++] = *entity;
        } else if (change->known) {
            result->entities[result->count++] = *change->known;
            set_bit(writer->deferred, &deferred.size, (int)(change->known - baseline->entities));
        }
    }
    return deferred;
}

void delta_write(DeltaWriter *writer, const DeltaRequest *request, Snapshot *snapshot,
                 View *result) {
    const View nothing = {.tick = request->wanted->tick};
    const View *baseline = request->baseline ? request->baseline : &nothing;
    int count = find_changes(writer, baseline, request->wanted, &snapshot->removed);
    int budget = request->budget - (int)snapshot->removed.size;
    if (size_of_changes(writer, count) > budget) {
        sort_by_urgency(writer, count, request);
        defer_until_it_fits(writer, count, budget - (baseline->count + 7) / 8);
    }
    snapshot->tick = request->wanted->tick;
    snapshot->baseline_age = request->wanted->tick - baseline->tick;
    snapshot->changes = list_changes(writer, count);
    snapshot->deferred = build_result(writer, count, baseline, request->wanted, result);
    snapshot->checksum = view_checksum(result);
}
