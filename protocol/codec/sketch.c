#include "protocol/codec/sketch.h"

#include "common/base/alloc.h"

#include <assert.h>
#include <string.h>

enum {
    SPARE_VERSIONS = 8,
    FIELDS_START = offsetof(ViewEntity, tick) + sizeof(Tick),
};

typedef struct Version {
    ViewEntity entity; // its tick is when it became so, or at least PAST_TICKS ago
    // The one that it replaced: its place times PAST_TICKS, plus the place of its list.
    uint32_t former;
} Version;

static int rack_of(uint32_t slot) {
    return slot > MAX_MAP_ENTITIES;
}

static uint32_t place_on_rack(uint32_t slot) {
    return slot > MAX_MAP_ENTITIES ? slot - MAX_MAP_ENTITIES : slot;
}

static Version *latest_with_room(Past *past, uint32_t slot) {
    struct Rack *rack = &past->racks[rack_of(slot)];
    uint32_t place = place_on_rack(slot);
    if (place >= rack->capacity) {
        uint32_t capacity = place + place / 2 + 1;
        RESIZE(rack->latest, rack->capacity, capacity);
        rack->capacity = capacity;
    }
    return &rack->latest[place];
}

static void fit(struct Retired *list) {
    list->capacity = list->count + list->count / 4 + SPARE_VERSIONS;
    RESIZE(list->formers, list->count, list->capacity);
}

static uint32_t retire(Past *past, const Version *version) {
    struct Retired *list = &past->retired[past->newest];
    if (list->count == list->capacity) {
        fit(list);
    }
    list->formers[list->count] = *version;
    return (uint32_t)(list->count++ * PAST_TICKS + past->newest);
}

static bool differ(const ViewEntity *a, const ViewEntity *b) {
    return memcmp((const char *)a + FIELDS_START, (const char *)b + FIELDS_START,
                  sizeof *a - FIELDS_START) != 0;
}

void past_add(Past *past, const View *everything) {
    past->now = everything->tick;
    past->newest = (past->newest + 1) % PAST_TICKS;
    struct Retired *list = &past->retired[past->newest];
    list->count = 0;
    for (int i = 0; i < everything->count; i++) {
        const ViewEntity *entity = &everything->entities[i];
        Version *latest = latest_with_room(past, entity->slot);
        if (latest->entity.slot == 0) {
            *latest = (Version){*entity, 0};
        } else if (differ(&latest->entity, entity)) {
            *latest = (Version){*entity, retire(past, latest)};
        } else if (past->now - latest->entity.tick > PAST_TICKS) {
            latest->entity.tick = past->now - PAST_TICKS; // or in time it would wrap round
        }
    }
    if (list->capacity > 2 * (list->count + SPARE_VERSIONS)) {
        fit(list);
    }
}

void past_free(Past *past) {
    for (int i = 0; i < PAST_TICKS; i++) {
        free(past->retired[i].formers);
    }
    FREE_ALL(past->racks[0].latest, past->racks[1].latest);
}

ViewEntity past_find(const Past *past, uint32_t slot, Tick tick) {
    uint32_t age = past->now - tick;
    assert(age < PAST_TICKS);
    const Version *version = &past->racks[rack_of(slot)].latest[place_on_rack(slot)];
    while (past->now - version->entity.tick < age) {
        version =
            &past->retired[version->former % PAST_TICKS].formers[version->former / PAST_TICKS];
    }
    ViewEntity entity = version->entity;
    entity.tick = tick;
    return entity;
}

enum {
    FIRST_COPY = OLDEST_SHARED + 1,
    MOST_COPIES = (UINT32_MAX >> ENTITY_SLOT_BITS) - OLDEST_SHARED,
};

static const ViewEntity *copy_at(const Sketch *sketch, int index) {
    return &sketch->copies[reference_age(sketch->references[index]) - FIRST_COPY];
}

Tick sketch_tick_of(const Sketch *sketch, int index) {
    Reference reference = sketch->references[index];
    return reference_is_copy(reference) ? copy_at(sketch, index)->tick
                                        : sketch->tick - reference_age(reference);
}

ViewEntity sketch_entity(const Sketch *sketch, int index, const Past *past) {
    Reference reference = sketch->references[index];
    return reference_is_copy(reference)
               ? *copy_at(sketch, index)
               : past_find(past, entity_slot(reference), sketch->tick - reference_age(reference));
}

// Each step is a choice between two numbers, and not a branch for the processor to guess.
int sketch_find(const Sketch *sketch, uint32_t slot) {
    int low = 0;
    for (int left = sketch->count; left > 1; left -= left / 2) {
        low += entity_slot(sketch->references[low + left / 2]) <= slot ? left / 2 : 0;
    }
    return sketch->count > 0 && entity_slot(sketch->references[low]) == slot ? low : -1;
}

void sketch_put_copy(Sketch *sketch, int index, const ViewEntity *entity) {
    assert(sketch->copy_count < MOST_COPIES);
    sketch->references[index] =
        (uint32_t)(FIRST_COPY + sketch->copy_count) << ENTITY_SLOT_BITS | entity->slot;
    sketch->copies[sketch->copy_count++] = *entity;
}

void sketch_carry_over(Sketch *sketch, int index, const Sketch *older, int older_index,
                       const Past *past) {
    Reference reference = older->references[older_index];
    uint32_t age = sketch->tick - sketch_tick_of(older, older_index);
    if (reference_is_copy(reference) || age > OLDEST_SHARED) {
        ViewEntity entity = sketch_entity(older, older_index, past);
        sketch_put_copy(sketch, index, &entity);
    } else {
        sketch->references[index] = age << ENTITY_SLOT_BITS | entity_slot(reference);
    }
}

Keepsake *sketch_keep(const Sketch *sketch, Keepsake *spare) {
    size_t references = (size_t)sketch->count * sizeof(Reference);
    size_t copies = (size_t)sketch->copy_count * sizeof(ViewEntity);
    size_t size = references + copies;
    Keepsake *keepsake = spare;
    if (!spare || spare->room < size || spare->room > 2 * size) {
        free(spare);
        keepsake = alloc_zeroed(1, sizeof *keepsake + size + size / 8);
        keepsake->room = size + size / 8;
    }
    Sketch *kept = &keepsake->sketch;
    *kept = *sketch;
    kept->references = memcpy(keepsake + 1, sketch->references, references);
    kept->copies = (ViewEntity *)(kept->references + kept->count);
    if (copies > 0) {
        memcpy(kept->copies, sketch->copies, copies);
    }
    return keepsake;
}
