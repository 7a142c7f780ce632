#include "server/host/snapshot.h"

enum {
    HEADER_BYTES = 32,  // the most that a snapshot takes, besides the contents of its four lists
    EFFECTS_SHARE = 4,  // they may have a quarter of the rest
    BASELINE_HEAD = 32, // entities to fetch early; delta_write fetches the rest as it goes
    URGENCY_OWN = 255,
    URGENCY_HALF_SENT = 230,
    URGENCY_NEWCOMER = 200,
    NEAR_WEIGHT = 6,
    FAR_WEIGHT = 2,
};

#define NEAR 12.0f

typedef struct Onlooker {
    const Sight *sight;
    const View *last_sent; // or NULL
    Tick now;
} Onlooker;

// The player's own squad comes first, and then those that the client lacks altogether. The rest
// grow more urgent the longer they have waited, and in the end pass the newcomers, so none can
// starve.
static uint8_t urgency_of(const void *context, const ViewEntity *entity, const ViewEntity *known) {
    const Onlooker *onlooker = context;
    if (kind_is_soldier(entity->kind) && entity->squad == onlooker->sight->squad) {
        return URGENCY_OWN;
    }
    const ViewEntity *sent =
        onlooker->last_sent ? view_find(onlooker->last_sent, view_entity_id(entity)) : NULL;
    float distance = vec2_distance(view_entity_position(entity), onlooker->sight->circles[0].at);
    if (!known) { // one that is sent now and left out next time would flicker
        return (uint8_t)(sent ? URGENCY_HALF_SENT
                              : URGENCY_NEWCOMER - (int)float_min(distance, 100));
    }
    int waited = int_min(ticks_between(known->tick, onlooker->now), URGENCY_OWN);
    bool just_sent = sent && sent->tick == onlooker->last_sent->tick;
    int urgency = waited * (distance < NEAR ? NEAR_WEIGHT : FAR_WEIGHT) / (just_sent ? 2 : 1);
    return (uint8_t)int_min(urgency, URGENCY_OWN - 1);
}

// With many players, no view is still in the cache when its turn comes round. Asked for now, it
// arrives while the sight is being marked.
static void fetch_ahead(const ViewEntity *entities, int count) {
    for (int i = 0; i < count; i += 2) {
        __builtin_prefetch(&entities[i], 0, 2);
    }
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

void snapshot_send(SnapshotsSent *sent, DeltaWriter *delta, Links *links, int peer, Site *site,
                   const Sight *sight) {
    int room = transport_status(links->transport, peer).max_packet - HEADER_BYTES;
    const View *last_sent = history_newest(&sent->history);
    const View *baseline = sent->has_ack ? history_find(&sent->history, sent->acked) : NULL;
    View *view = history_draft(&sent->history);
    if (baseline) {
        fetch_ahead(view->entities, baseline->count);
        fetch_ahead(baseline->entities, int_min(baseline->count, BASELINE_HEAD));
    }
    uint8_t effects[MAX_MESSAGE_BYTES];
    Message message = {.type = MESSAGE_SNAPSHOT};
    message.snapshot.map_serial = sent->map_serial;
    message.snapshot.effects = gunfire_list(&site->audiences[sight->side]->gunfire, sight,
                                            last_sent, room / EFFECTS_SHARE, effects);

    viewer_look(&site->viewer, sight, view);
    bool renumbers =
        site->world->atlas->team_count > 0 && links->by_peer[peer].edition < TACTICS_EDITION;
    if (renumbers) {
        renumber_teams(view, site->world->atlas, sight->side);
    }
    DeltaRequest request = {.baseline = baseline,
                            .budget = room - (int)message.snapshot.effects.packed.size,
                            .urgency = urgency_of,
                            .context = &(Onlooker){sight, last_sent, view->tick},
                            .edition = links->by_peer[peer].edition,
                            .run = renumbers ? 0 : site->serial};
    delta_write(delta, &request, view, &message.snapshot);
    history_keep_draft(&sent->history);
    links_send(links, peer, &message);
}

// An acknowledgement of something never sent, or older than the last, matches nothing here.
void snapshot_on_ack(SnapshotsSent *sent, Tick tick) {
    if (history_find(&sent->history, tick)) {
        history_drop_before(&sent->history, tick);
        sent->has_ack = true;
        sent->acked = tick;
    }
}

void snapshot_begin_map(SnapshotsSent *sent, uint32_t map_serial) {
    sent->map_serial = map_serial;
    sent->has_ack = false;
    history_reset(&sent->history);
}

void snapshot_free(SnapshotsSent *sent) {
    history_free(&sent->history);
}
