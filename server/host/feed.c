#include "server/host/feed.h"

#include "common/base/text.h"
#include "protocol/codec/effects.h"
#include "server/host/players.h"
#include "server/host/snapshot.h"

enum {
    MAP_PART_OVERHEAD = 8,
    MAP_BACKLOG = 96 << 10,  // a map goes no faster than the client acknowledges it,
    MAP_PARTS_A_PLAYER = 64, // and in slices small enough
    MAP_PARTS_A_TICK = 1024, // not to hold up the tick
    PLAN_TICKS = 3,
};

void feed_start(Host *host, int seat) {
    Player *player = &host->players[seat];
    player->feed = (Feed){0};
    history_reset(&player->history);
    Message message = {.type = MESSAGE_WELCOME, .welcome = host_welcome(host)};
    message.welcome.squad = (uint32_t)seat;
    TEXT_COPY(message.welcome.name, player->name);
    host_send(host, player->peer, &message);
    host_send(
        host, player->peer,
        &(Message){.type = MESSAGE_MAP, .map = {MAP_SERIAL, (uint32_t)host->packed_map.size}});
}

// An acknowledgement of something never sent, or older than the last, matches nothing here.
void feed_on_ack(Player *player, Tick tick) {
    if (history_find(&player->history, tick)) {
        history_drop_before(&player->history, tick);
        player->feed.has_ack = true;
        player->feed.acked = tick;
    }
}

// Returns how many parts it sent.
static int send_map_parts(Host *host, Player *player, int most) {
    int parts = 0;
    for (; parts < most && player->feed.map_sent < host->packed_map.size; parts++) {
        PeerStatus status = transport_status(host->transport, player->peer);
        if (status.backlog > MAP_BACKLOG) {
            break;
        }
        Bytes part = bytes_after(buffer_bytes(&host->packed_map), player->feed.map_sent);
        size_t room = (size_t)(status.max_packet - MAP_PART_OVERHEAD);
        part.size = part.size < room ? part.size : room;
        host_send(host, player->peer, &(Message){.type = MESSAGE_MAP_PART, .map_part = part});
        player->feed.map_sent += part.size;
    }
    return parts;
}

static void send_plans(Host *host, int seat) {
    SoldierPlan plans[MAX_SQUAD_SOLDIERS];
    int32_t numbers[MAX_SQUAD_SOLDIERS * MAX_PLAN_NUMBERS];
    Ints list = {numbers, 0};
    int count = sim_squad_plans(host->sim, (uint32_t)seat, plans);
    for (int i = 0; i < count; i++) {
        list.count += plan_write(&plans[i], numbers + list.count);
    }
    host_send(host, host->players[seat].peer, &(Message){.type = MESSAGE_PLANS, .plans = list});
}

// Effects wait for the next snapshot, and past the limit are dropped. The rest go out now,
// reliably.
static void sort_events(Host *host) {
    int count;
    const Event *events = sim_events(host->sim, &count);
    host->notice_count = 0;
    for (const Event *event = events; event < events + count; event++) {
        if (!event_is_effect(event)) {
            host->notices[host->notice_count++] = event;
        } else if (host->effect_count < MAX_PENDING_EFFECTS) {
            host->effects[host->effect_count++] = *event;
        }
    }
}

static void feed_player(Host *host, int seat, bool snapshot_due) {
    const Player *player = &host->players[seat];
    Sight sight = sight_of_squad(host->sim, (uint32_t)seat);
    for (int i = 0; i < host->notice_count; i++) {
        const Event *event = host->notices[i];
        if (sight_shows_event(&sight, event) && (player->feed.ready || event_is_private(event))) {
            host_send(host, player->peer, &(Message){.type = MESSAGE_EVENT, .event = *event});
        }
    }
    if (player->feed.ready && snapshot_due) {
        snapshot_send(host, seat, &sight);
    }
    if (player->feed.watches_plans && sim_tick(host->sim) % PLAN_TICKS == 0) {
        send_plans(host, seat);
    }
}

void feed_everyone(Host *host) {
    sort_events(host);
    host->snapshot_credit += host->snapshot_rate;
    bool snapshot_due = host->snapshot_credit >= TICKS_PER_SECOND;
    int map_parts_left = MAP_PARTS_A_TICK;
    for (int seat = 0; seat < host->seat_top; seat++) {
        Player *player = &host->players[seat];
        if (player_is_connected(player)) {
            map_parts_left -=
                send_map_parts(host, player, int_min(map_parts_left, MAP_PARTS_A_PLAYER));
            feed_player(host, seat, snapshot_due);
        }
    }
    if (snapshot_due) {
        host->snapshot_credit -= TICKS_PER_SECOND;
        host->effect_count = 0;
    }
}
