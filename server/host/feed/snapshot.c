#include "server/host/feed/snapshot.h"

#include <string.h>

enum {
    HEADER_BYTES = 32, // the most that a snapshot takes, besides the contents of its four lists
    EFFECTS_SHARE = 4, // they may have a quarter of the rest
    URGENCY_OWN = 255,
    URGENCY_HALF_SENT = 230,
    URGENCY_NEWCOMER = 200,
    NEAR_WEIGHT = 6,
    FAR_WEIGHT = 2,
};

#define NEAR 12.0f

typedef struct Onlooker {
    const Sight *sight;
    const Sketch *last_sent; // or NULL
} Onlooker;

// The player's own squad comes first, and then those that the client lacks altogether. The rest
// grow more urgent the longer they have waited, and in the end pass the newcomers, so none can
// starve.
static uint8_t urgency_of(const void *context, const ViewEntity *entity, int waited) {
    const Onlooker *onlooker = context;
    if (entity->kind == KIND_SOLDIER && entity->squad == onlooker->sight->squad) {
        return URGENCY_OWN;
    }
    const Sketch *last_sent = onlooker->last_sent;
    int sent = last_sent ? sketch_find(last_sent, entity->slot) : -1;
    float distance = vec2_distance(view_entity_position(entity), onlooker->sight->circles[0].at);
    if (waited < 0) { // one that is sent now and left out next time would flicker
        return (uint8_t)(sent >= 0 ? URGENCY_HALF_SENT
                                   : URGENCY_NEWCOMER - (int)float_min(distance, 100));
    }
    bool just_sent = sent >= 0 && sketch_tick_of(last_sent, sent) == last_sent->tick;
    int urgency = int_min(waited, URGENCY_OWN) * (distance < NEAR ? NEAR_WEIGHT : FAR_WEIGHT) /
                  (just_sent ? 2 : 1);
    return (uint8_t)int_min(urgency, URGENCY_OWN - 1);
}

static void look(Sketch *view, const Viewer *viewer, const Sight *sight) {
    view->tick = viewer->everything.tick;
    view->count = viewer_list(viewer, sight, view->references);
    view->copy_count = 0;
    ViewEntity own[MAX_SQUAD_SOLDIERS];
    for (int i = 0, count = viewer_list_own(viewer, sight, own); i < count; i++) {
        sketch_put_copy(view, sketch_find(view, own[i].slot), &own[i]);
    }
}

static void drop_oldest(SnapshotsSent *sent, int count) {
    for (int i = 0; i < count; i++) {
        if (sent->spare_count < COUNT_OF(sent->spares)) {
            sent->spares[sent->spare_count++] = sent->views[i].keepsake;
        } else {
            free(sent->views[i].keepsake);
        }
    }
    sent->count -= count;
    memmove(sent->views, sent->views + count, (size_t)sent->count * sizeof *sent->views);
}

static void forget_the_old(SnapshotsSent *sent, Tick now) {
    int old = 0;
    while (old < sent->count && ticks_between(sent->views[old].tick, now) > OLDEST_BASELINE) {
        old++;
    }
    drop_oldest(sent, old);
}

void snapshot_send(SnapshotsSent *sent, SnapshotDesk *desk, Links *links, int peer,
                   const Instance *instance, const Sight *sight) {
    int room = transport_status(links->transport, peer).max_packet - HEADER_BYTES;
    Tick now = instance->viewer.everything.tick;
    forget_the_old(sent, now);
    const struct SentView *last = sent->count > 0 ? &sent->views[sent->count - 1] : NULL;
    bool has_baseline = last && sent->has_ack && sent->views[0].tick == sent->acked;
    if (has_baseline) { // a whole tick has passed over the cache since these were used
        fetch_lines(sent->views[0].keepsake, sent->size);
    }
    if (sent->spare_count > 0) {
        fetch_lines(sent->spares[sent->spare_count - 1], sent->size);
    }
    uint8_t effects[MAX_MESSAGE_BYTES];
    Message message = {.type = MESSAGE_SNAPSHOT};
    message.snapshot.map_serial = sent->map_serial;
    message.snapshot.effects =
        gunfire_list(&instance->audiences[sight->side]->gunfire, sight, last ? &last->tick : NULL,
                     room / EFFECTS_SHARE, effects);
    look(&desk->view, &instance->viewer, sight);
    Onlooker onlooker = {sight, last ? &last->keepsake->sketch : NULL};
    DeltaRequest request = {.past = &instance->past,
                            .baseline = has_baseline ? &sent->views[0].keepsake->sketch : NULL,
                            .budget = room - (int)message.snapshot.effects.packed.size,
                            .urgency = urgency_of,
                            .context = &onlooker,
                            .run = instance->serial};
    delta_write(&desk->delta, &request, &desk->view, &message.snapshot);
    drop_oldest(sent, sent->count == SNAPSHOT_HISTORY);
    Keepsake *spare = sent->spare_count > 0 ? sent->spares[--sent->spare_count] : NULL;
    sent->views[sent->count++] = (struct SentView){now, sketch_keep(&desk->view, spare)};
    sent->size = sizeof(Keepsake) + sent->views[sent->count - 1].keepsake->room;
    links_send(links, peer, &message);
}

// An acknowledgement of something never sent, or older than the last, matches nothing here.
void snapshot_on_ack(SnapshotsSent *sent, Tick tick) {
    for (int i = 0; i < sent->count; i++) {
        if (sent->views[i].tick == tick) {
            drop_oldest(sent, i);
            sent->has_ack = true;
            sent->acked = tick;
            return;
        }
    }
}

void snapshot_begin_map(SnapshotsSent *sent, uint32_t map_serial) {
    snapshot_free(sent);
    sent->map_serial = map_serial;
    sent->has_ack = false;
}

void snapshot_free(SnapshotsSent *sent) {
    drop_oldest(sent, sent->count);
    free_all((void *const *)sent->spares, (size_t)sent->spare_count);
    sent->spare_count = 0;
}

SnapshotDesk snapshot_desk_make(void) {
    return (SnapshotDesk){delta_writer_make(MAX_VIEW_ENTITIES),
                          .view.references = ALLOC(Reference, MAX_VIEW_ENTITIES),
                          .view.copies = ALLOC(ViewEntity, MAX_VIEW_ENTITIES + MAX_SQUAD_SOLDIERS)};
}

void snapshot_desk_free(SnapshotDesk *desk) {
    delta_writer_free(&desk->delta);
    FREE_ALL(desk->view.references, desk->view.copies);
}
