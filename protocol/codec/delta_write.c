#include "common/base/scalar.h"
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

    MEMORY_PLACES = 1 << 17,

    // A tag counts slots, and then ages. The odd number spreads ages evenly over the
    // places. Runs share them, so that a writer that goes from map to map finds them in the cache.
    AGE_STRIDE = MAX_ENTITY_SLOT + 1 + 81007,
};

// How an entity differs from what it was: a mask, and the differences.
typedef struct Change {
    uint32_t hash;   // of what it has become
    int size, count; // of bytes and of numbers; zero if it is the same
} Change;

// A change that may serve the next player too. Two fill a line of the processor's cache.
typedef struct Remembered {
    uint32_t tag; // stands for the slot and the baseline's age
    Tick tick;
    uint32_t run;
    uint32_t hash;
    struct {
        uint8_t bytes[14]; // a longer change is rare, and is packed each time
        uint8_t size, count;
    } packed;
} Remembered;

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

// `known` is where it is in the baseline, or -1.
static Change work_out_change(const DeltaRequest *request, const Sketch *view, int index, int known,
                              uint8_t *out) {
    ViewEntity entity = sketch_entity(view, index, request->past);
    if (entity.tick != view->tick) { // it is deferred
        return (Change){.hash = view_entity_hash(&entity)};
    }
    if (known < 0) {
        return pack_change(&entity, NULL, out);
    }
    ViewEntity before = sketch_entity(request->baseline, known, request->past);
    return pack_change(&entity, &before, out);
}

static void remember(Remembered *place, Remembered key, Change change, const uint8_t *bytes) {
    if (change.size <= (int)sizeof place->packed.bytes) {
        *place = key;
        place->hash = change.hash;
        place->packed.size = (uint8_t)change.size;
        place->packed.count = (uint8_t)change.count;
        memcpy(place->packed.bytes, bytes, sizeof place->packed.bytes);
    }
}

// What does not change from one entity of a view to the next. They are copies, which the compiler
// can see that writing bytes leaves alone.
typedef struct DeltaPass {
    Remembered *places;
    uint32_t run, first_tag;
    Sketch view, baseline;
} DeltaPass;

// A copy at either end may hold a private value, so such a change is never remembered.
static inline Change recall_change(const DeltaPass *pass, const DeltaRequest *request,
                                   const Sketch *view, int index, int known, uint8_t *out) {
    Reference now = pass->view.references[index];
    Reference before = known < 0 ? 0 : pass->baseline.references[known];
    if (pass->run == 0 || reference_age(now) != 0 || reference_is_copy(before)) {
        return work_out_change(request, view, index, known, out);
    }
    uint32_t tag = now + (known < 0 ? 0 : pass->first_tag + reference_age(before) * AGE_STRIDE);
    Remembered *place = &pass->places[tag % MEMORY_PLACES];
    if (place->tag == tag && place->tick == pass->view.tick && place->run == pass->run) {
        memcpy(out, &place->packed, sizeof place->packed);
        return (Change){place->hash, place->packed.size, place->packed.count};
    }
    Change change = work_out_change(request, view, index, known, out);
    remember(place, (Remembered){.tag = tag, .tick = pass->view.tick, .run = pass->run}, change,
             out);
    return change;
}

static void set_bit(uint8_t *bits, size_t *size, int index) {
    for (; *size <= (size_t)index / 8; ++*size) {
        bits[*size] = 0;
    }
    bits[index / 8] |= (uint8_t)(1 << index % 8);
}

static bool four_match(const Reference *some, const Reference *others) {
    return four_are_zero((four_at(some) ^ four_at(others)) & MAX_ENTITY_SLOT);
}

// Notes where each entity is in the baseline, and returns the mask of those that have gone.
static Bytes match_slots(DeltaWriter *writer, const Sketch *baseline, const Sketch *view) {
    const Reference *known = baseline->references;
    int known_count = baseline->count;
    DeltaItem *items = writer->items;
    size_t size = 0;
    int next = 0;
    for (int i = 0, count = view->count; i < count; i++) {
        // Few come or go from one snapshot to the next.
        for (; i + 4 < count && next + 4 <= known_count &&
               four_match(&view->references[i], &known[next]);
             i += 4, next += 4) {
#pragma GCC unroll 4
            for (int lane = 0; lane < 4; lane++) {
                items[i + lane].known = next + lane;
            }
        }
        uint32_t slot = entity_slot(view->references[i]);
        for (; next < known_count && entity_slot(known[next]) < slot; next++) {
            set_bit(writer->removed, &size, next);
        }
        items[i].known = next < known_count && entity_slot(known[next]) == slot ? next++ : -1;
    }
    for (; next < known_count; next++) {
        set_bit(writer->removed, &size, next);
    }
    return (Bytes){writer->removed, size};
}

// Whether an entity has changed is a coin toss to the processor, so each is written regardless, and
// the next writes over one that has not.
static void write_changes(DeltaWriter *writer, const DeltaRequest *request, const Sketch *view,
                          Snapshot *snapshot) {
    uint8_t *out = writer->changes;
    uint32_t previous = 0;
    uint32_t checksum = 0;
    int count = 0;
    const DeltaPass pass = {writer->places, request->run, snapshot->baseline_age * AGE_STRIDE,
                            *view, *request->baseline};
    DeltaItem *item = writer->items;
    for (int i = 0; i < pass.view.count; i++, item++) {
        uint32_t gap = entity_slot(pass.view.references[i]) - previous;
        int gap_size = packed_put_count(gap, out);
        Change change = recall_change(&pass, request, view, i, item->known, out + gap_size);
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
}

static uint8_t ask_urgency(const DeltaRequest *request, const Sketch *view, int index, int known) {
    ViewEntity entity = sketch_entity(view, index, request->past);
    int waited =
        known < 0 ? -1 : ticks_between(sketch_tick_of(request->baseline, known), view->tick);
    return request->urgency(request->context, &entity, waited);
}

// A counting sort of those that are sent, the most urgent first. Returns how many they are.
static int sort_by_urgency(DeltaWriter *writer, const DeltaRequest *request, const Sketch *view) {
    int starts[257] = {0};
    for (int i = 0; i < view->count; i++) {
        DeltaItem *item = &writer->items[i];
        if (item->size > 0) {
            item->urgency = ask_urgency(request, view, i, item->known);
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
static void defer(DeltaWriter *writer, const DeltaRequest *request, Sketch *view, int excess,
                  Bytes *deferred) {
    for (int sent = sort_by_urgency(writer, request, view); excess > 0 && sent > 0;) {
        int index = writer->by_urgency[--sent];
        const DeltaItem *item = &writer->items[index];
        excess -= item->size;
        if (item->known < 0) {
            view->references[index] = 0;
        } else {
            sketch_carry_over(view, index, request->baseline, item->known, request->past);
            set_bit(writer->deferred, &deferred->size, item->known);
        }
    }
    int kept = 0;
    for (int i = 0; i < view->count; i++) {
        view->references[kept] = view->references[i];
        writer->items[kept] = writer->items[i];
        kept += view->references[i] != 0;
    }
    view->count = kept;
}

void delta_write(DeltaWriter *writer, const DeltaRequest *request, Sketch *view,
                 Snapshot *snapshot) {
    // Its references are never read, but the static analyser cannot tell.
    const Sketch nothing = {.tick = view->tick, .count = 0, .references = view->references};
    DeltaRequest job = *request;
    job.baseline = request->baseline ? request->baseline : &nothing;
    snapshot->tick = view->tick;
    snapshot->baseline_age = view->tick - job.baseline->tick;
    snapshot->deferred = (Bytes){writer->deferred, 0};
    snapshot->removed = match_slots(writer, job.baseline, view);
    write_changes(writer, &job, view, snapshot);
    int room = request->budget - (int)snapshot->removed.size;
    room -= (int)snapshot->changes.packed.size > room ? (job.baseline->count + 7) / 8 : 0;
    // Dropping a change widens the gap before the next, so one round may not be enough.
    while ((int)snapshot->changes.packed.size > int_max(room, 0)) {
        defer(writer, &job, view, (int)snapshot->changes.packed.size - room, &snapshot->deferred);
        write_changes(writer, &job, view, snapshot);
    }
}
