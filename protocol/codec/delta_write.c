#include "protocol/codec/delta.h"
#include "protocol/codec/packed.h"

#include <string.h>

enum {
#define X(type, name, ...) BIT_##name,
    ENTITY_FIELDS(X)
#undef X
    FIELD_COUNT,
};

enum {
    CHANGE_BYTES = 48, // enough for the mask and the largest difference in every field
    USUAL_BYTES = 16,
    FETCH_AHEAD = 24,
    AGES_REMEMBERED = 8 // of baselines, for each entity
};

// How an entity differs from what it was. It fills one line of the processor's cache.
typedef struct Change {
    Tick from, to;
    uint32_t hash;       // of what it has become
    uint8_t size, count; // of bytes and of numbers; zero if it is the same
    _Alignas(16) uint8_t bytes[CHANGE_BYTES];
} Change;

// One for each entity of the view.
typedef struct DeltaItem {
    int known;    // where it is in the baseline, or -1
    uint8_t size; // with the slot's gap; zero if nothing is sent
    uint8_t urgency;
} DeltaItem;

DeltaWriter delta_writer_make(int max_entities) {
    return (DeltaWriter){
        .items = ALLOC(DeltaItem, max_entities),
        .by_urgency = ALLOC(int, max_entities),
        .changes = ALLOC(uint8_t, (max_entities + 1) * (LONGEST_PACKED_INT + CHANGE_BYTES)),
        .removed = ALLOC(uint8_t, max_entities / 8 + 1),
        .deferred = ALLOC(uint8_t, max_entities / 8 + 1)};
}

void delta_writer_free(DeltaWriter *writer) {
    FREE_ALL(writer->items, writer->by_urgency, writer->changes, writer->removed, writer->deferred);
    *writer = (DeltaWriter){0};
}

DeltaMemory delta_memory_make(int highest_slot) {
    uint8_t *block = (uint8_t *)ALLOC(Change, AGES_REMEMBERED * (highest_slot + 1) + 1);
    return (DeltaMemory){block, (Change *)(block + -(uintptr_t)block % sizeof(Change)),
                         (uint32_t)highest_slot + 1};
}

void delta_memory_free(DeltaMemory *memory) {
    free(memory->block);
    *memory = (DeltaMemory){0};
}

// Byte-sized fields wrap, so that a turn through zero is a small step.
static int note_difference(int32_t *numbers, int count, int bit, int32_t difference,
                           int32_t largest) {
    numbers[0] |= (difference != 0) << bit;
    numbers[count] = largest == 255 ? ((difference + 128) & 255) - 128 : difference;
    return count + (difference != 0);
}

static const Change *compare(Change *change, const ViewEntity *entity, const ViewEntity *known) {
    static const ViewEntity NOTHING = {0};
    const ViewEntity *base = known ? known : &NOTHING;
    int32_t numbers[1 + FIELD_COUNT];
    int count = 1;
    numbers[0] = 0; // the mask
#define X(type, name, largest, ...) \
    count = note_difference(numbers, count, BIT_##name, entity->name - base->name, largest);
    ENTITY_FIELDS(X)
#undef X
    change->from = base->tick;
    change->to = entity->tick;
    change->hash = view_entity_hash(entity);
    change->count = (uint8_t)(known && count == 1 ? 0 : count);
    change->size = (uint8_t)ints_pack(numbers, change->count, change->bytes);
    return change;
}

static inline const Change *find_change(DeltaMemory memory, const ViewEntity *entity,
                                        const ViewEntity *known, Change *scratch) {
    if (!memory.changes || !known || known->tick == entity->tick ||
        view_entity_has_private_values(entity) || view_entity_has_private_values(known)) {
        return compare(scratch, entity, known);
    }
    Change *change =
        &memory
             .changes[(entity->tick - known->tick) % AGES_REMEMBERED * memory.slots + entity->slot];
    return change->to == entity->tick && change->from == known->tick
               ? change
               : compare(change, entity, known);
}

static void set_bit(uint8_t *bits, size_t *size, int index) {
    for (; *size <= (size_t)index / 8; ++*size) {
        bits[*size] = 0;
    }
    bits[index / 8] |= (uint8_t)(1 << index % 8);
}

// A walk through the baseline, beside one through the view.
typedef struct Match {
    View baseline;
    int next;
    uint8_t *removed;
    size_t removed_size;
} Match;

// Where the slot is in the baseline, or -1. Those that it passes on the way have gone.
static inline int match_slot(Match *match, uint32_t slot) {
    for (; match->next < match->baseline.count; match->next++) {
        const ViewEntity *known = &match->baseline.entities[match->next];
        if (known->slot >= slot) {
            __builtin_prefetch(&match->baseline.entities[int_min(match->next + FETCH_AHEAD,
                                                                 match->baseline.count - 1)]);
            return known->slot == slot ? match->next++ : -1;
        }
        set_bit(match->removed, &match->removed_size, match->next);
    }
    return -1;
}

static const ViewEntity *known_as(const View *baseline, const DeltaItem *item) {
    return item->known < 0 ? NULL : &baseline->entities[item->known];
}

// Whether an entity has changed is a coin toss to the processor, so each is written regardless, and
// the next writes over one that has not.
static void write_changes(DeltaWriter *writer, const DeltaRequest *request, const View *view,
                          Snapshot *snapshot) {
    uint8_t *out = writer->changes;
    uint32_t previous = 0;
    uint32_t checksum = 0;
    int count = 0;
    Change scratch = {0};
    // Copies, which the compiler can see that writing bytes does not change
    const DeltaMemory memory = request->memory ? *request->memory : (DeltaMemory){0};
    Match match = {*request->baseline, .removed = writer->removed};
    DeltaItem *item = writer->items;
    for (const ViewEntity *entity = view->entities, *end = entity + view->count; entity < end;
         entity++, item++) {
        item->known = match_slot(&match, entity->slot);
        const Change *change =
            find_change(memory, entity, known_as(&match.baseline, item), &scratch);
        uint32_t gap = entity->slot - previous;
        int size = change->size;
        int if_sent = -(size > 0); // all ones, or none
        count += change->count - if_sent;
        checksum += change->hash;
        previous += gap & (uint32_t)if_sent;
        int gap_size = packed_put_count(gap, out);
        memcpy(out + gap_size, change->bytes, USUAL_BYTES);
        if (size > USUAL_BYTES) {
            memcpy(out + gap_size, change->bytes, CHANGE_BYTES);
        }
        size += gap_size & if_sent;
        item->size = (uint8_t)size;
        out += size;
    }
    snapshot->changes =
        (Ints){.count = count, .packed = {writer->changes, (size_t)(out - writer->changes)}};
    snapshot->checksum = checksum;
    match_slot(&match, UINT32_MAX);
    snapshot->removed = (Bytes){match.removed, match.removed_size};
}

// A counting sort of those that are sent, the most urgent first. Returns how many they are.
static int sort_by_urgency(DeltaWriter *writer, const DeltaRequest *request, const View *view) {
    int starts[257] = {0};
    for (int i = 0; i < view->count; i++) {
        DeltaItem *item = &writer->items[i];
        if (item->size > 0) {
            item->urgency = request->urgency(request->context, &view->entities[i],
                                             known_as(request->baseline, item));
            starts[256 - item->urgency]++;
        }
    }
    for (int rank = 1; rank <= 256; rank++) {
        starts[rank] += starts[rank - 1];
    }
    for (int i = 0; i < view->count; i++) {
        if (writer->items[i].size > 0) {
            writer->by_urgency[starts[255 - writer->items[i].urgency]++] = i;
        }
    }
    return starts[256];
}

// A deferred entity stays as the baseline has it, tick and all; a deferred newcomer stays out.
static void defer(DeltaWriter *writer, const DeltaRequest *request, View *view, int excess,
                  Bytes *deferred) {
    for (int sent = sort_by_urgency(writer, request, view); excess > 0 && sent > 0;) {
        int index = writer->by_urgency[--sent];
        const DeltaItem *item = &writer->items[index];
        excess -= item->size;
        view->entities[index] =
            item->known < 0 ? (ViewEntity){0} : request->baseline->entities[item->known];
        if (item->known >= 0) {
            set_bit(writer->deferred, &deferred->size, item->known);
        }
    }
    int kept = 0;
    for (int i = 0; i < view->count; i++) {
        view->entities[kept] = view->entities[i];
        kept += view->entities[i].slot != 0;
    }
    view->count = kept;
}

void delta_write(DeltaWriter *writer, const DeltaRequest *request, View *view, Snapshot *snapshot) {
    const View nothing = {.tick = view->tick};
    DeltaRequest job = *request;
    job.baseline = request->baseline ? request->baseline : &nothing;
    snapshot->tick = view->tick;
    snapshot->baseline_age = view->tick - job.baseline->tick;
    snapshot->deferred = (Bytes){writer->deferred, 0};
    write_changes(writer, &job, view, snapshot);
    int room = request->budget - (int)snapshot->removed.size;
    room -= (int)snapshot->changes.packed.size > room ? (job.baseline->count + 7) / 8 : 0;
    // Dropping a change widens the gap before the next, so one round may not be enough.
    while ((int)snapshot->changes.packed.size > int_max(room, 0)) {
        defer(writer, &job, view, (int)snapshot->changes.packed.size - room, &snapshot->deferred);
        write_changes(writer, &job, view, snapshot);
    }
}
