#include "server/host/snapshot.h"

#include "protocol/codec/effects.h"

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

typedef struct Audience {
    const Sight *sight;
    const View *last_sent; // or NULL
    Tick now;
} Audience;

// The player's own squad comes first, and then those that the client lacks altogether. The rest
// grow more urgent the longer they have waited, and in the end pass the newcomers, so none can
// starve.
static uint8_t urgency_of(const void *context, const ViewEntity *entity, const ViewEntity *known) {
    const Audience *audience = context;
    if (kind_is_soldier(entity->kind) && entity->squad == audience->sight->squad) {
        return URGENCY_OWN;
    }
    const ViewEntity *sent =
        audience->last_sent ? view_find(audience->last_sent, view_entity_id(entity)) : NULL;
    float distance = vec2_distance(view_entity_position(entity), audience->sight->circles[0].at);
    if (!known) { // one that is sent now and left out next time would flicker
        return (uint8_t)(sent ? URGENCY_HALF_SENT
                              : URGENCY_NEWCOMER - (int)float_min(distance, 100));
    }
    int waited = int_min(ticks_between(known->tick, audience->now), URGENCY_OWN);
    bool just_sent = sent && sent->tick == audience->last_sent->tick;
    int urgency = waited * (distance < NEAR ? NEAR_WEIGHT : FAR_WEIGHT) / (just_sent ? 2 : 1);
    return (uint8_t)int_min(urgency, URGENCY_OWN - 1);
}

// The squad's own shots and hits first, and then others' while there is room.
static Ints list_effects(const Site *site, const Sight *sight, const View *last_sent, int budget,
                         int32_t *numbers) {
    const Event *first = site->effects + site->effect_count;
    while (first > site->effects &&
           (!last_sent || tick_is_after(first[-1].tick, last_sent->tick))) {
        first--;
    }
    Ints list = {numbers, 0};
    for (int own = 1; own >= 0; own--) {
        for (const Event *event = first; event < site->effects + site->effect_count; event++) {
            if ((event->squad == sight->squad) != own || !sight_shows_event(sight, event)) {
                continue;
            }
            int count = effect_write(event, sim_tick(site->sim), numbers + list.count);
            budget -= ints_size((Ints){numbers + list.count, count});
            if (budget < 0) {
                return list;
            }
            list.count += count;
        }
    }
    return list;
}

void snapshot_send(Host *host, int seat, Site *site, const Sight *sight) {
    Player *player = &host->players[seat];
    int room = transport_status(host->transport, player->peer).max_packet - HEADER_BYTES;
    int32_t effects[MAX_MESSAGE_BYTES / EFFECTS_SHARE + MAX_EFFECT_NUMBERS];
    Message message = {.type = MESSAGE_SNAPSHOT};
    message.snapshot.map_serial = player->feed.map_serial;
    message.snapshot.effects =
        list_effects(site, sight, history_newest(&player->history), room / EFFECTS_SHARE, effects);

    viewer_look(&site->viewer, sight, &host->view);
    Audience audience = {sight, history_newest(&player->history), host->view.tick};
    DeltaRequest request = {.baseline = player->feed.has_ack
                                            ? history_find(&player->history, player->feed.acked)
                                            : NULL,
                            .wanted = &host->view,
                            .budget = room - ints_size(message.snapshot.effects),
                            .urgency = urgency_of,
                            .context = &audience};
    delta_write(&host->delta, &request, &message.snapshot, history_draft(&player->history));
    history_keep_draft(&player->history);
    host_send(host, player->peer, &message);
}
