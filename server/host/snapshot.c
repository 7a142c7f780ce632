#include "server/host/snapshot.h"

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
    const Past *past;
    const Keepsake *kept; // the last view sent, or NULL
    int edition;
    View *last_sent; // that, once it has been needed; until then its count is negative
    Tick now;
} Onlooker;

static const View *recall_last_sent(const Onlooker *onlooker) {
    if (onlooker->kept && onlooker->last_sent->count < 0) {
        past_recall(onlooker->past, onlooker->kept, onlooker->edition, onlooker->last_sent);
    }
    return onlooker->kept ? onlooker->last_sent : NULL;
}

// The player's own squad comes first, and then those that the client lacks altogether. The rest
// grow more urgent the longer they have waited, and in the end pass the newcomers, so none can
// starve.
static uint8_t urgency_of(const void *context, const ViewEntity *entity, const ViewEntity *known) {
    const Onlooker *onlooker = context;
    if (kind_is_soldier(entity->kind) && entity->squad == onlooker->sight->squad) {
        return URGENCY_OWN;
    }
    const View *last_sent = recall_last_sent(onlooker);
    const ViewEntity *sent = last_sent ? view_find(last_sent, view_entity_id(entity)) : NULL;
    float distance = vec2_distance(view_entity_position(entity), onlooker->sight->circles[0].at);
    if (!known) { // one that is sent now and left out next time would flicker
        return (uint8_t)(sent ? URGENCY_HALF_SENT
                              : URGENCY_NEWCOMER - (int)float_min(distance, 100));
    }
    int waited = int_min(ticks_between(known->tick, onlooker->now), URGENCY_OWN);
    bool just_sent = sent && sent->tick == last_sent->tick;
    int urgency = waited * (distance < NEAR ? NEAR_WEIGHT : FAR_WEIGHT) / (just_sent ? 2 : 1);
    return (uint8_t)int_min(urgency, URGENCY_OWN - 1);
}

// A client of the first edition takes team 0 for its friends, and any other for an enemy.
static void renumber_teams(View *view, const Atlas *atlas, int side) {
    for (ViewEntity *entity = view->entities; entity < view->entities + view->count; entity++) {
        if (kind_is_soldier(entity->kind)) {
            entity->team = (uint8_t)(atlas->sides[entity->team] == side ? 0
                                     : entity->team                     ? entity->team
                                                                        : side);
        }
    }
}

static void drop_oldest(SnapshotsSent *sent, int count) {
    for (int i = 0; i < count; i++) {
        free(sent->views[i].keepsake);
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
                   const Site *site, const Sight *sight) {
    int room = transport_status(links->transport, peer).max_packet - HEADER_BYTES;
    int edition = links->by_peer[peer].edition;
    Tick now = site->viewer.everything.tick;
    forget_the_old(sent, now);
    const struct SentView *last = sent->count > 0 ? &sent->views[sent->count - 1] : NULL;
    bool has_baseline = last && sent->has_ack && sent->views[0].tick == sent->acked;
    if (has_baseline) {
        past_recall(&site->past, sent->views[0].keepsake, edition, &desk->baseline);
    }
    uint8_t effects[MAX_MESSAGE_BYTES];
    Message message = {.type = MESSAGE_SNAPSHOT};
    message.snapshot.map_serial = sent->map_serial;
    message.snapshot.effects =
        gunfire_list(&site->audiences[sight->side]->gunfire, sight, last ? &last->tick : NULL,
                     room / EFFECTS_SHARE, effects);
    viewer_look(&site->viewer, sight, &desk->view);
    bool renumbers = site->world->atlas->team_count > 0 && edition < TACTICS_EDITION;
    if (renumbers) {
        renumber_teams(&desk->view, site->world->atlas, sight->side);
    }
    desk->last_sent.count = -1;
    Onlooker onlooker = {sight,   &site->past,      last ? last->keepsake : NULL,
                         edition, &desk->last_sent, now};
    DeltaRequest request = {.baseline = has_baseline ? &desk->baseline : NULL,
                            .budget = room - (int)message.snapshot.effects.packed.size,
                            .urgency = urgency_of,
                            .context = &onlooker,
                            .edition = edition,
                            .run = renumbers ? 0 : site->serial};
    delta_write(&desk->delta, &request, &desk->view, &message.snapshot);
    drop_oldest(sent, sent->count == SNAPSHOT_HISTORY);
    sent->views[sent->count++] =
        (struct SentView){now, past_keep(&site->past, &site->viewer, &desk->view, renumbers)};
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
}

SnapshotDesk snapshot_desk_make(void) {
    return (SnapshotDesk){delta_writer_make(MAX_VIEW_ENTITIES),
                          .view.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES),
                          .baseline.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES),
                          .last_sent.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES)};
}

void snapshot_desk_free(SnapshotDesk *desk) {
    delta_writer_free(&desk->delta);
    FREE_ALL(desk->view.entities, desk->baseline.entities, desk->last_sent.entities);
}
