#include "server/host/feed.h"

#include "common/base/text.h"
#include "protocol/codec/effects.h"
#include "server/host/company.h"
#include "server/host/players.h"
#include "server/host/snapshot.h"
#include "server/host/status.h"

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
    player->watches_plans = false;
    free(player->listed);
    player->listed = NULL;
    history_reset(&player->history);
    status_send_inventory(host, seat); // before the welcome, so that no view is seen without it
    Message message = {.type = MESSAGE_WELCOME, .welcome = host_welcome(host)};
    message.welcome.squad = (uint32_t)seat;
    TEXT_COPY(message.welcome.name, player->name);
    host_send(host, player->peer, &message);
    if (world_talk(host->world, seat).text) {
        status_send_talk(host, seat);
    }
}

static void begin_map(Host *host, Player *player, const Site *site) {
    player->feed = (Feed){site->serial, player->feed.map_serial + 1,
                          .owes_travel_news = player->feed.owes_travel_news};
    history_reset(&player->history);
    MapHeader header = {player->feed.map_serial, (uint32_t)site->packed_map.size};
    host_send(host, player->peer, &(Message){.type = MESSAGE_MAP, .map = header});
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
static int send_map_parts(Host *host, Player *player, const Site *site, int most) {
    int parts = 0;
    for (; parts < most && player->feed.map_sent < site->packed_map.size; parts++) {
        PeerStatus status = transport_status(host->transport, player->peer);
        if (status.backlog > MAP_BACKLOG) {
            break;
        }
        Bytes part = bytes_after(buffer_bytes(&site->packed_map), player->feed.map_sent);
        size_t room = (size_t)(status.max_packet - MAP_PART_OVERHEAD);
        part.size = part.size < room ? part.size : room;
        host_send(host, player->peer, &(Message){.type = MESSAGE_MAP_PART, .map_part = part});
        player->feed.map_sent += part.size;
    }
    return parts;
}

static void send_plans(Host *host, int seat, const Site *site) {
    SoldierPlan plans[MAX_SQUAD_SOLDIERS];
    int32_t numbers[MAX_SQUAD_SOLDIERS * MAX_PLAN_NUMBERS];
    Ints list = {.values = numbers};
    int count = sim_squad_plans(site->sim, (uint32_t)seat, plans);
    for (int i = 0; i < count; i++) {
        list.count += plan_write(&plans[i], numbers + list.count);
    }
    host_send(host, host->players[seat].peer, &(Message){.type = MESSAGE_PLANS, .plans = list});
}

static void feed_player(Host *host, int seat, Site *site) {
    Player *player = &host->players[seat];
    Sight sight = company_sight(host, seat, site);
    for (int i = 0; i < site->notice_count; i++) {
        const Event *event = &site->notices[i];
        if (sight_shows_event(&sight, event) && (player->feed.ready || event_is_private(event))) {
            host_send(host, player->peer, &(Message){.type = MESSAGE_EVENT, .event = *event});
        }
    }
    if (!player->feed.ready) {
        return;
    }
    status_send_changes(host, seat, site);
    company_send_players(host, seat);
    // Seats take their turns in different ticks, so that every tick has the same work.
    if ((host->snapshot_credit + (int64_t)seat * host->snapshot_rate) % TICKS_PER_SECOND <
        host->snapshot_rate) {
        host->figures.snapshots++;
        snapshot_send(host, seat, site, &sight);
    }
    if (player->watches_plans && sim_tick(site->sim) % PLAN_TICKS == 0) {
        send_plans(host, seat, site);
    }
}

void feed_everyone(Host *host) {
    status_follow_objectives(host);
    status_send_world_events(host);
    host->snapshot_credit = (host->snapshot_credit + host->snapshot_rate) % TICKS_PER_SECOND;
    int map_parts_left = MAP_PARTS_A_TICK;
    for (int seat = 0; seat < host->seat_top; seat++) {
        Player *player = &host->players[seat];
        Site *site = player_is_connected(player) ? site_of_seat(host, seat) : NULL;
        if (site && site->serial != player->feed.site) {
            begin_map(host, player, site);
        }
        if (site) {
            map_parts_left -=
                send_map_parts(host, player, site, int_min(map_parts_left, MAP_PARTS_A_PLAYER));
            feed_player(host, seat, site);
        }
    }
}
