// What goes out to each player: the map first, and then events and snapshots.
#pragma once

#include "server/host/feed/art_sent.h"
#include "server/host/feed/panel_feed.h"
#include "server/host/feed/snapshot.h"
#include "server/host/feed/updates.h"
#include "server/host/players/player_list.h"

// What one connection has been sent.
typedef struct Feed {
    uint32_t instance;   // that Instance's serial; zero before the first
    uint32_t map_serial; // counts the maps sent to this connection
    size_t map_sent;
    bool ready; // it has the map
    bool watches_orders, watches_plans, wants_pause;
    int team;      // that it has been told it is in
    Buffer events; // that wait to share a datagram with the next snapshot
    UpdatesSent status;
    BoardSent shown;
    PanelsSent panels;
    SnapshotsSent snapshots;
    ArtSent art;
} Feed;

// What one thread needs to feed players.
typedef struct Feeder {
    HostCore core; // a copy, with a lane and a packet of its own
    SnapshotDesk desk;
    uint64_t snapshot_count;
    char padding[64]; // so that no two share a line of the processor's cache
} Feeder;

typedef struct Feeds {
    Feed *by_seat;
    int snapshot_credit;
    uint64_t snapshot_count;
    Feeder *feeders; // by hand
    int feeder_count;
    int *maps;  // by seat: that it is fed in this tick, or NO_MAP
    int *turns; // seats, in order of map, so that a thread finds its map in the cache
    int first_for_art, first_for_plans; // seats
} Feeds;

Feeds feeds_make(int seat_count, int hands);
void feeds_free(Feeds *feeds, int seat_top);

// For a connection that has just been given the seat.
void feed_start(Feed *feed, HostCore *core, int seat, int snapshot_rate);

void feed_on_ready(Feed *feed, uint32_t map_serial);
void feed_watch_plans(Feed *feed, bool watches);
void feed_want_pause(Feed *feed, bool wants);

static inline bool feed_is_changing_maps(const Feed *feed) {
    return feed->map_serial > 1 && !feed->ready;
}

// After each step.
void feed_everyone(Feeds *feeds, PlayerList *player_list, HostCore *core, int snapshot_rate);
