#include "protocol/codec/sketch.h"

#include "common/base/alloc.h"

#include <assert.h>
#include <string.h>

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
