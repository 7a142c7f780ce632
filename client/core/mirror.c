#include "client/core/mirror.h"

void mirror_reset(Mirror *mirror) {
    history_reset(&mirror->history);
    if (!mirror->view.entities) {
        mirror->view.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES);
        mirror->previous.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES);
    }
    mirror->has_view = false;
    mirror->view.count = mirror->previous.count = 0;
}

void mirror_free(Mirror *mirror) {
    history_free(&mirror->history);
    free(mirror->view.entities);
    free(mirror->previous.entities);
    *mirror = (Mirror){0};
}

static void keep_the_newest(Mirror *mirror, const View *decoded) {
    View merged = {decoded->tick, decoded->count, mirror->previous.entities};
    for (int i = 0, cursor = 0; i < decoded->count; i++) {
        const ViewEntity *entity = &decoded->entities[i];
        const ViewEntity *known = view_seek(&mirror->view, &cursor, entity->slot);
        merged.entities[i] = known && tick_is_after(known->tick, entity->tick) ? *known : *entity;
    }
    mirror->previous = mirror->view;
    mirror->view = merged;
    mirror->has_view = true;
}

MirrorResult mirror_apply(Mirror *mirror, const Snapshot *snapshot, Error *error) {
    Tick baseline_tick = snapshot->tick - snapshot->baseline_age;
    const View *baseline =
        snapshot->baseline_age ? history_find(&mirror->history, baseline_tick) : NULL;
    if ((mirror->has_view && !tick_is_after(snapshot->tick, mirror->view.tick)) ||
        (snapshot->baseline_age && !baseline)) {
        return MIRROR_IGNORED;
    }
    View *decoded = history_draft(&mirror->history);
    if (!delta_read(snapshot, baseline, decoded, MAX_VIEW_ENTITIES, error)) {
        return MIRROR_BROKEN;
    }
    keep_the_newest(mirror, decoded);
    history_keep_draft(&mirror->history);
    if (baseline) { // the server never goes back to an earlier one
        history_drop_before(&mirror->history, baseline_tick);
    }
    return MIRROR_APPLIED;
}
