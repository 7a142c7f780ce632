#include "server/host/past.h"

#include "common/base/alloc.h"

#include <assert.h>
#include <string.h>

// A reference is a place in one tick's list, and above it how many ticks before the view's that is.
enum {
    AGE_SHIFT = ENTITY_SLOT_BITS,
    COPIED = OLDEST_SHARED + 1, // in place of an age
};

// After its references come the entities that are copied.
struct Keepsake {
    Tick tick;
    int count;
    uint32_t references[];
};

void past_add(Past *past, const Viewer *viewer) {
    const View *all = &viewer->everything;
    past->newest = (past->newest + 1) % PAST_TICKS;
    View *kept = &past->ticks[past->newest];
    if (!kept->entities || all->count > past->capacities[past->newest]) {
        past->capacities[past->newest] = all->count + all->count / 8 + 1;
        RESIZE(kept->entities, 0, past->capacities[past->newest]);
    }
    *kept = (View){all->tick, all->count, kept->entities};
    memcpy(kept->entities, all->entities, (size_t)all->count * sizeof *all->entities);
}

void past_free(Past *past) {
    for (int i = 0; i < PAST_TICKS; i++) {
        free(past->ticks[i].entities);
    }
}

static const View *at_tick(const Past *past, Tick tick) {
    int age = ticks_between(tick, past->ticks[past->newest].tick);
    assert(age >= 0 && age < PAST_TICKS);
    return &past->ticks[(past->newest + PAST_TICKS - age) % PAST_TICKS];
}

static uint32_t refer_to(const Past *past, const Viewer *viewer, const ViewEntity *entity) {
    uint32_t age = viewer->everything.tick - entity->tick;
    if (age > OLDEST_SHARED || view_entity_has_private_values(entity)) {
        return COPIED << AGE_SHIFT;
    }
    if (age == 0 && entity->slot <= MAX_MAP_ENTITIES) {
        return (uint32_t)viewer->places[entity->slot - 1];
    }
    const View *then = at_tick(past, entity->tick);
    return age << AGE_SHIFT | (uint32_t)(view_find(then, view_entity_id(entity)) - then->entities);
}

Keepsake *past_keep(const Past *past, const Viewer *viewer, const View *view, bool differs) {
    uint32_t references[MAX_VIEW_ENTITIES];
    int copied[MAX_VIEW_ENTITIES];
    int copy_count = 0;
    for (int i = 0; i < view->count; i++) {
        references[i] = differs ? COPIED << AGE_SHIFT : refer_to(past, viewer, &view->entities[i]);
        if (references[i] >> AGE_SHIFT == COPIED) {
            copied[copy_count] = i;
            references[i] |= (uint32_t)copy_count++;
        }
    }
    size_t size = (size_t)view->count * sizeof *references;
    Keepsake *keepsake =
        alloc_zeroed(1, sizeof *keepsake + size + (size_t)copy_count * sizeof(ViewEntity));
    *keepsake = (Keepsake){view->tick, view->count};
    memcpy(keepsake->references, references, size);
    ViewEntity *copies = (ViewEntity *)(keepsake->references + view->count);
    for (int i = 0; i < copy_count; i++) {
        copies[i] = view->entities[copied[i]];
    }
    return keepsake;
}

void past_recall(const Past *past, const Keepsake *keepsake, int edition, View *view) {
    const ViewEntity *sources[COPIED + 1];
    for (Tick age = 0; age <= OLDEST_SHARED; age++) {
        sources[age] = at_tick(past, keepsake->tick - age)->entities;
    }
    sources[COPIED] = (const ViewEntity *)(keepsake->references + keepsake->count);
    for (int i = 0; i < keepsake->count; i++) {
        uint32_t reference = keepsake->references[i];
        view->entities[i] = sources[reference >> AGE_SHIFT][reference & MAX_ENTITY_SLOT];
    }
    *view = (View){keepsake->tick, keepsake->count, view->entities};
    view_limit_to_edition(view, edition);
}
