#include "server/host/feed/feed.h"

#include "common/base/text.h"
#include "common/net/send_queue.h"
#include "protocol/codec/effects.h"
#include "server/host/feed/events.h"

enum {
    MAP_PART_OVERHEAD = 8,
    MAP_BACKLOG = 96 << 10,  // a map goes no faster than the client acknowledges it,
    MAP_PARTS_A_PLAYER = 64, // and in slices small enough
    MAP_PARTS_A_TICK = 1024, // not to hold up the tick
    PLAN_TICKS = 3,
    SEATS_A_CHORE = 32,
};

Feeds feeds_make(int seat_count, int hands) {
    Feeds feeds = {ALLOC(Feed, seat_count), .feeders = ALLOC(Feeder, hands), .feeder_count = hands,
                   .turns = ALLOC(int, seat_count), .maps = ALLOC(int, seat_count)};
    for (Feeder *feeder = feeds.feeders; feeder < feeds.feeders + hands; feeder++) {
        feeder->core.links.queue = send_queue_create();
        feeder->desk = snapshot_desk_make();
    }
    return feeds;
}

void feeds_free(Feeds *feeds, int seat_top) {
    for (int seat = 0; seat < seat_top; seat++) {
        snapshot_free(&feeds->by_seat[seat].snapshots);
        buffer_free(&feeds->by_seat[seat].events);
        news_free(&feeds->by_seat[seat].status.news);
    }
    for (Feeder *feeder = feeds->feeders; feeder < feeds->feeders + feeds->feeder_count; feeder++) {
        send_queue_destroy(feeder->core.links.queue);
        buffer_free(&feeder->core.links.packet);
        snapshot_desk_free(&feeder->desk);
    }
    FREE_ALL(feeds->by_seat, feeds->feeders, feeds->turns, feeds->maps);
}

void feed_start(Feed *feed, HostCore *core, int seat, int snapshot_rate) {
    snapshot_free(&feed->snapshots);
    buffer_free(&feed->events);
    news_free(&feed->status.news);
    *feed = (Feed){.team = world_team_of(core->game.world, seat)};
    updates_send_welcome(core, seat, snapshot_rate);
    if (world_talk(core->game.world, seat).text) {
        updates_send_talk(core, seat);
    }
}

void feed_on_ready(Feed *feed, uint32_t map_serial) {
    feed->ready |= feed->instance && map_serial == feed->map_serial;
}

void feed_watch_plans(Feed *feed, bool watches) {
    feed->watches_plans = watches;
}

void feed_want_pause(Feed *feed, bool wants) {
    feed->wants_pause = wants;
}

static void begin_map(Feed *feed, Links *links, int peer, const Instance *instance) {
    links_send_parcel(links, peer, &feed->events);
    feed->instance = instance->serial;
    feed->map_serial++;
    feed->map_sent = 0;
    feed->ready = false;
    updates_on_new_map(&feed->status, feed->map_serial);
    feed->shown = (BoardSent){0};
    feed->panels = (PanelsSent){0};
    snapshot_begin_map(&feed->snapshots, feed->map_serial);
    MapHeader header = {feed->map_serial, (uint32_t)instance->packed_map.size};
    links_send(links, peer, &(Message){.type = MESSAGE_MAP, .map = header});
}

// Returns how many parts it sent.
static int send_map_parts(Feed *feed, Links *links, int peer, const Instance *instance, int most) {
    int parts = 0;
    for (; parts < most && feed->map_sent < instance->packed_map.size; parts++) {
        PeerStatus status = transport_status(links->transport, peer);
        if (status.backlog > MAP_BACKLOG) {
            break;
        }
        Bytes part = bytes_after(buffer_bytes(&instance->packed_map), feed->map_sent);
        size_t room = (size_t)(status.max_packet - MAP_PART_OVERHEAD);
        part.size = part.size < room ? part.size : room;
        links_send(links, peer, &(Message){.type = MESSAGE_MAP_PART, .map_part = part});
        feed->map_sent += part.size;
    }
    return parts;
}

static void send_plans(HostCore *core, int seat, const Instance *instance) {
    SoldierPlan plans[MAX_SQUAD_SOLDIERS];
    int32_t numbers[MAX_SQUAD_SOLDIERS * MAX_PLAN_NUMBERS];
    Ints list = {.values = numbers};
    int count = sim_squad_plans(instance->sim, (uint32_t)seat, plans);
    for (int i = 0; i < count; i++) {
        list.count += plan_write(&plans[i], numbers + list.count);
    }
    links_send(&core->links, core->seats.players[seat].peer,
               &(Message){.type = MESSAGE_PLANS, .plans = list});
}

// What the threads share.
typedef struct Round {
    const Feeds *feeds;
    PlayerList *player_list;
    int snapshot_rate;
    int count; // of turns
} Round;

// Seats take their turns in different ticks, so that every tick has the same work.
static bool is_due_a_snapshot(const Round *round, int seat) {
    return (round->feeds->snapshot_credit + (int64_t)seat * round->snapshot_rate) %
               TICKS_PER_SECOND <
           round->snapshot_rate;
}

// Each player's state lies in many places, none of which is in the cache.
static void fetch_ahead(const Round *round, const HostCore *core, int seat, bool is_next) {
    const Feed *feed = &round->feeds->by_seat[seat];
    sight_fetch_ahead(core->instances.by_map[round->feeds->maps[seat]]->sim, (uint32_t)seat,
                      is_next && is_due_a_snapshot(round, seat));
    if (!is_next) {
        world_fetch_ahead(core->game.world, seat);
        fetch_lines(&core->seats.players[seat], 1);
        fetch_lines(feed, offsetof(Feed, status.plan_digests));
        fetch_lines(&feed->shown, 1);
        fetch_lines(&feed->panels, 1);
        fetch_lines(&feed->snapshots, offsetof(SnapshotsSent, views[8]));
    }
}

// It writes nothing but what is this seat's own, and the feeder's.
static void feed_player(const Round *round, Feeder *feeder, int seat) {
    HostCore *core = &feeder->core;
    Feed *feed = &round->feeds->by_seat[seat];
    const Instance *instance = instance_of_seat(core, seat);
    int peer = core->seats.players[seat].peer;
    Sight sight = player_list_sight(round->player_list, core, seat, instance);
    events_send(core, seat, instance, &sight, feed->ready, &feed->events);
    if (!feed->ready) {
        return;
    }
    bool is_due = is_due_a_snapshot(round, seat);
    if (is_due) {
        links_send_parcel(&core->links, peer, &feed->events);
    }
    if (!core_blindfolds(core, seat)) {
        updates_send_changes(&feed->status, core, seat, instance);
    }
    if (is_due && !core_blindfolds(core, seat)) {
        updates_send_contacts(&feed->status, core, seat, instance->sim, &sight);
    }
    updates_send_board(&feed->shown, core, seat, instance);
    panel_feed_send(&feed->panels, core, seat, instance);
    player_list_send_players(round->player_list, core, seat);
    if (is_due) {
        feeder->snapshot_count++;
        snapshot_send(&feed->snapshots, &feeder->desk, &core->links, peer, instance, &sight);
    }
    if (feed->watches_plans && sim_tick(instance->sim) % PLAN_TICKS == 0) {
        send_plans(core, seat, instance);
    }
}

static void feed_some(void *context, int chore, int hand) {
    const Round *round = context;
    Feeder *feeder = &round->feeds->feeders[hand];
    const int *turns = round->feeds->turns;
    int end = int_min((chore + 1) * SEATS_A_CHORE, round->count);
    for (int turn = chore * SEATS_A_CHORE; turn < end; turn++) {
        fetch_ahead(round, &feeder->core, turns[int_min(turn + 2, round->count - 1)], false);
        fetch_ahead(round, &feeder->core, turns[int_min(turn + 1, round->count - 1)], true);
        feed_player(round, feeder, turns[turn]);
    }
}

static void send_world_events(Feeds *feeds, HostCore *core) {
    int count;
    const Event *events = world_events(core->game.world, &count);
    for (const Event *event = events; event != END_OF(events, count); event++) {
        updates_send_world_event(&feeds->by_seat[event->squad].status, core, event);
        events_tell_friends(core, event);
    }
}

static int map_to_feed(const HostCore *core, int seat) {
    return player_is_connected(&core->seats.players[seat]) && instance_of_seat(core, seat)
               ? world_map_of(core->game.world, seat)
               : NO_MAP;
}

// A counting sort. Returns how many there are.
static int list_turns(Feeds *feeds, const HostCore *core) {
    int starts[MAX_WORLD_MAPS + 2] = {0};
    for (int seat = 0; seat < core->seats.top; seat++) {
        starts[feeds->maps[seat] + 2] += feeds->maps[seat] != NO_MAP;
    }
    for (int map = 0; map < core->instances.map_count; map++) {
        starts[map + 2] += starts[map + 1];
    }
    for (int seat = 0; seat < core->seats.top; seat++) {
        int map = feeds->maps[seat];
        if (map != NO_MAP) {
            feeds->turns[starts[map + 1]++] = seat;
        }
    }
    return starts[core->instances.map_count + 1];
}

static void send_maps(Feeds *feeds, HostCore *core) {
    int parts_left = MAP_PARTS_A_TICK;
    for (int seat = 0; seat < core->seats.top; seat++) {
        Feed *feed = &feeds->by_seat[seat];
        int peer = core->seats.players[seat].peer;
        int map = feeds->maps[seat] = map_to_feed(core, seat);
        const Instance *instance = map == NO_MAP ? NULL : core->instances.by_map[map];
        // All that a player knows of a map is what their team knows, so a new team starts it
        // afresh.
        if (instance && feed->team != world_team_of(core->game.world, seat)) {
            feed->team = world_team_of(core->game.world, seat);
            feed->instance = 0;
            updates_send_teams(core, seat);
        }
        if (instance && instance->serial != feed->instance) {
            begin_map(feed, &core->links, peer, instance);
        }
        if (instance) {
            parts_left -= send_map_parts(feed, &core->links, peer, instance,
                                         int_min(parts_left, MAP_PARTS_A_PLAYER));
        }
    }
}

void feed_everyone(Feeds *feeds, PlayerList *player_list, HostCore *core, int snapshot_rate) {
    send_world_events(feeds, core);
    send_maps(feeds, core);
    feeds->snapshot_credit = (feeds->snapshot_credit + snapshot_rate) % TICKS_PER_SECOND;
    Round round = {feeds, player_list, snapshot_rate, list_turns(feeds, core)};
    Feeder *end = feeds->feeders + feeds->feeder_count;
    for (Feeder *feeder = feeds->feeders; feeder < end; feeder++) {
        Links own = feeder->core.links;
        feeder->core = *core;
        feeder->core.links.queue = own.queue;
        feeder->core.links.packet = own.packet;
    }
    crew_share(world_desc(core->game.world)->crew,
               (round.count + SEATS_A_CHORE - 1) / SEATS_A_CHORE, feed_some, &round);
    for (Feeder *feeder = feeds->feeders; feeder < end; feeder++) {
        send_queue_flush(feeder->core.links.queue);
        feeds->snapshot_count += feeder->snapshot_count;
        feeder->snapshot_count = 0;
    }
}
