#include "server/host/feed.h"

#include "common/base/text.h"
#include "protocol/codec/effects.h"
#include "server/host/notices.h"

enum {
    MAP_PART_OVERHEAD = 8,
    MAP_BACKLOG = 96 << 10,  // a map goes no faster than the client acknowledges it,
    MAP_PARTS_A_PLAYER = 64, // and in slices small enough
    MAP_PARTS_A_TICK = 1024, // not to hold up the tick
    PLAN_TICKS = 3,
};

Feeds feeds_make(int seat_count) {
    return (Feeds){ALLOC(Feed, seat_count), .delta = delta_writer_make(MAX_VIEW_ENTITIES)};
}

void feeds_free(Feeds *feeds, int seat_top) {
    for (int seat = 0; seat < seat_top; seat++) {
        snapshot_free(&feeds->by_seat[seat].snapshots);
    }
    delta_writer_free(&feeds->delta);
    free(feeds->by_seat);
}

void feed_start(Feed *feed, HostCore *core, int seat, int snapshot_rate) {
    *feed = (Feed){.snapshots = feed->snapshots}; // whose memory is used again
    snapshot_begin_map(&feed->snapshots, 0);
    status_send_welcome(core, seat, snapshot_rate);
    if (world_talk(core->game.world, seat).text) {
        status_send_talk(core, seat);
    }
}

void feed_on_ready(Feed *feed, uint32_t map_serial) {
    feed->ready |= feed->site && map_serial == feed->map_serial;
}

void feed_watch_plans(Feed *feed, bool watches) {
    feed->watches_plans = watches;
}

void feed_want_pause(Feed *feed, bool wants) {
    feed->wants_pause = wants;
}

static void begin_map(Feed *feed, Links *links, int peer, const Site *site) {
    feed->site = site->serial;
    feed->map_serial++;
    feed->map_sent = 0;
    feed->ready = false;
    status_on_new_map(&feed->status, feed->map_serial);
    feed->shown = (ShownSent){0};
    snapshot_begin_map(&feed->snapshots, feed->map_serial);
    MapHeader header = {feed->map_serial, (uint32_t)site->packed_map.size};
    links_send(links, peer, &(Message){.type = MESSAGE_MAP, .map = header});
}

// Returns how many parts it sent.
static int send_map_parts(Feed *feed, Links *links, int peer, const Site *site, int most) {
    int parts = 0;
    for (; parts < most && feed->map_sent < site->packed_map.size; parts++) {
        PeerStatus status = transport_status(links->transport, peer);
        if (status.backlog > MAP_BACKLOG) {
            break;
        }
        Bytes part = bytes_after(buffer_bytes(&site->packed_map), feed->map_sent);
        size_t room = (size_t)(status.max_packet - MAP_PART_OVERHEAD);
        part.size = part.size < room ? part.size : room;
        links_send(links, peer, &(Message){.type = MESSAGE_MAP_PART, .map_part = part});
        feed->map_sent += part.size;
    }
    return parts;
}

static void send_plans(HostCore *core, int seat, const Site *site) {
    SoldierPlan plans[MAX_SQUAD_SOLDIERS];
    int32_t numbers[MAX_SQUAD_SOLDIERS * MAX_PLAN_NUMBERS];
    Ints list = {.values = numbers};
    int count = sim_squad_plans(site->sim, (uint32_t)seat, plans);
    for (int i = 0; i < count; i++) {
        list.count += plan_write(&plans[i], numbers + list.count);
    }
    links_send(&core->links, core->seats.players[seat].peer,
               &(Message){.type = MESSAGE_PLANS, .plans = list});
}

static void feed_player(Feeds *feeds, Company *company, HostCore *core, int seat, Site *site,
                        int snapshot_rate) {
    Feed *feed = &feeds->by_seat[seat];
    const Player *player = &core->seats.players[seat];
    Sight sight = company_sight(company, core, seat, site);
    notices_send(core, seat, site, &sight, feed->ready);
    if (!feed->ready) {
        return;
    }
    status_send_changes(&feed->status, core, seat, site);
    shown_send_changes(&feed->shown, core, seat, site);
    company_send_players(company, core, seat);
    // Seats take their turns in different ticks, so that every tick has the same work.
    if ((feeds->snapshot_credit + (int64_t)seat * snapshot_rate) % TICKS_PER_SECOND <
        snapshot_rate) {
        feeds->snapshot_count++;
        snapshot_send(&feed->snapshots, &feeds->delta, &core->links, player->peer, site, &sight);
    }
    if (feed->watches_plans && sim_tick(site->sim) % PLAN_TICKS == 0) {
        send_plans(core, seat, site);
    }
}

static void send_world_events(Feeds *feeds, HostCore *core) {
    int count;
    const Event *events = world_events(core->game.world, &count);
    for (const Event *event = events; event != END_OF(events, count); event++) {
        status_send_world_event(&feeds->by_seat[event->squad].status, core, event);
        notices_tell_friends(core, event);
    }
}

void feed_everyone(Feeds *feeds, Company *company, HostCore *core, int snapshot_rate) {
    send_world_events(feeds, core);
    feeds->snapshot_credit = (feeds->snapshot_credit + snapshot_rate) % TICKS_PER_SECOND;
    int map_parts_left = MAP_PARTS_A_TICK;
    for (int seat = 0; seat < core->seats.top; seat++) {
        Feed *feed = &feeds->by_seat[seat];
        const Player *player = &core->seats.players[seat];
        Site *site = player_is_connected(player) ? site_of_seat(core, seat) : NULL;
        if (site && site->serial != feed->site) {
            begin_map(feed, &core->links, player->peer, site);
        }
        if (site) {
            map_parts_left -= send_map_parts(feed, &core->links, player->peer, site,
                                             int_min(map_parts_left, MAP_PARTS_A_PLAYER));
            feed_player(feeds, company, core, seat, site, snapshot_rate);
        }
    }
}
