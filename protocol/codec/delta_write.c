#include "protocol/codec/delta.h"
#include "protocol/codec/packed.h"

#include <assert.h>
#include <string.h>

enum {
#define X(type, name, ...) BIT_##name,
    ENTITY_FIELDS(X)
#undef X
    FIELD_COUNT,
};

static_assert(FIELD_COUNT <= 31, "the mask of changed fields is a positive 32-bit number");

enum {
    LONGEST_CHANGE = (2 + FIELD_COUNT) * LONGEST_PACKED_INT, // with its gap and its mask
    FETCH_AHEAD = 24,

    MEMORY_PLACES = 1 << 17,
    AGES_REMEMBERED = 64, // of baselines, in ticks

    // A tag counts slots, then ages, then editions. The odd numbers spread ages and runs evenly
    // over the places.
    AGE_STRIDE = MAX_ENTITY_SLOT + 1 + 81007,
    EDITION_STRIDE = AGES_REMEMBERED * AGE_STRIDE,
    RUN_STRIDE = 54293,
};

static_assert(NEWEST_EDITION < UINT32_MAX / EDITION_STRIDE, "each edition needs tags of its own");

// How an entity differs from what it was: a mask, and the differences.
typedef struct Change {
    uint32_t hash;   // of what it has become
    int size, count; // of bytes and of numbers; zero if it is the same
} Change;

// A change that may serve the next player too. Two fill a line of the processor's cache.
typedef struct Remembered {
    uint32_t tag; // stands for the slot, the baseline's age and the edition
    Tick tick;
    uint32_t run;
    uint32_t hash;
    struct {
        uint8_t bytes[14]; // a longer change is rare, and is packed each time
        uint8_t size, count;
    } packed;
} Remembered;

// A writer's memory, as one run and edition use it. Whatever else wants the same place takes it.
typedef struct Memory {
    Remembered *places;
    uint32_t run, first_tag, most_age;
} Memory;

// One for each entity of the view.
typedef struct DeltaItem {
    int known;    // where it is in the baseline, or -1
    uint8_t size; // with the slot's gap; zero if nothing is sent
    uint8_t urgency;
} DeltaItem;

DeltaWriter delta_writer_make(int max_entities) {
    uint8_t *block = (uint8_t *)ALLOC(Remembered, MEMORY_PLACES + 1); // one more, to be aligned
    return (DeltaWriter){.items = ALLOC(DeltaItem, max_entities),
                         .by_urgency = ALLOC(int, max_entities),
                         .changes = ALLOC(uint8_t, (max_entities + 1) * LONGEST_CHANGE),
                         .removed = ALLOC(uint8_t, max_entities / 8 + 1),
                         .deferred = ALLOC(uint8_t, max_entities / 8 + 1),
                         .block = block,
                         .places = (Remembered *)(block + -(uintptr_t)block % sizeof(Remembered))};
}

void delta_writer_free(DeltaWriter *writer) {
    FREE_ALL(writer->items, writer->by_urgency, writer->changes, writer->removed, writer->deferred,
             writer->block);
    *writer = (DeltaWriter){0};
}

static Memory memory_for(const DeltaWriter *writer, const DeltaRequest *request) {
    return (Memory){.places = writer->places,
                    .run = request->run,
                    .first_tag =
                        request->run * RUN_STRIDE + (uint32_t)request->edition * EDITION_STRIDE,
                    .most_age = request->run ? AGES_REMEMBERED - 1 : 0};
}

// Byte-sized fields wrap, so that a turn through zero is a small step.
static int note_difference(int32_t *numbers, int count, int bit, int32_t difference,
                           int32_t largest) {
    numbers[0] |= (difference != 0) << bit;
    numbers[count] = largest == 255 ? ((difference + 128) & 255) - 128 : difference;
    return count + (difference != 0);
}

static Change pack_change(const ViewEntity *entity, const ViewEntity *known, uint8_t *out) {
    static const ViewEntity NOTHING = {0};
    const ViewEntity *base = known ? known : &NOTHING;
    int32_t numbers[1 + FIELD_COUNT];
    int count = 1;
    numbers[0] = 0; // the mask
#define X(type, name, largest, ...) \
    count = note_difference(numbers, count, BIT_##name, entity->name - base->name, largest);
    ENTITY_FIELDS(X)
#undef X
    count = known && count == 1 ? 0 : count;
    return (Change){view_entity_hash(entity), ints_pack(numbers, count, out), count};
}

// A change with a private value at either end is for one player alone, and is never remembered.
static inline Change recall_or_pack_change(const Memory *memory, const ViewEntity *entity,
                                           const ViewEntity *known, uint8_t *out) {
    if (!known || view_entity_has_private_values(entity) || view_entity_has_private_values(known)) {
        return pack_change(entity, known, out);
    }
    uint32_t age = entity->tick - known->tick;
    if (age - 1 >= memory->most_age) {
        bool is_deferred = age == 0 && memory->run != 0;
        return is_deferred ? (Change){.hash = view_entity_hash(entity)}
                           : pack_change(entity, known, out);
    }
    uint32_t tag = memory->first_tag + age * AGE_STRIDE + entity->slot;
    Remembered *place = &memory->places[tag % MEMORY_PLACES];
    if (place->tag == tag && place->tick == entity->tick && place->run == memory->run) {
        memcpy(out, &place->packed, sizeof place->packed);
        return (Change){place->hash, place->packed.size, place->packed.count};
    }
    Change change = pack_change(entity, known, out);
    if (change.size <= (int)sizeof place->packed.bytes) {
        *place = (Remembered){tag,
                              entity->tick,
                              memory->run,
                              change.hash,
                              {{0}, (uint8_t)change.size, (uint8_t)change.count}};
        memcpy(place->packed.bytes, out, sizeof place->packed.bytes);
    }
    return change;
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

static const ViewEntity *known_as(const View *baseline, int known) {
    return known < 0 ? NULL : &baseline->entities[known];
}

// Whether an entity has changed is a coin toss to the processor, so each is written regardless, and
// the next writes over one that has not.
static void write_changes(DeltaWriter *writer, const DeltaRequest *request, const View *view,
                          Snapshot *snapshot) {
    uint8_t *out = writer->changes;
    uint32_t previous = 0;
    uint32_t checksum = 0;
    int count = 0;
    // Copies, which the compiler can see that writing bytes does not change
    const Memory memory = memory_for(writer, request);
    Match match = {*request->baseline, .removed = writer->removed};
    DeltaItem *item = writer->items;
    for (const ViewEntity *entity = view->entities, *end = entity + view->count; entity < end;
         entity++, item++) {
        int known = item->known = match_slot(&match, entity->slot);
        uint32_t gap = entity->slot - previous;
        int gap_size = packed_put_count(gap, out);
        Change change = recall_or_pack_change(&memory, entity, known_as(&match.baseline, known),
                                              out + gap_size);
        int size = change.size;
        int if_sent = -(size > 0); // all ones, or none
        count += change.count - if_sent;
        checksum += change.hash;
        previous += gap & (uint32_t)if_sent;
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
                                             known_as(request->baseline, item->known));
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
    view_limit_to_edition(view, request->edition);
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
