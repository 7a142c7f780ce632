// Telling a player what is not in a snapshot: prompts, objects' states, inventory and dialogue, and
// the map's title, the objective, the scores and soldiers' names. Each is sent reliably, and only
// when it changes.
#pragma once

#include "server/host/feed/news.h"

// What one connection has been told since it came to its map. Zeroed is nothing.
typedef struct BoardSent {
    bool has_begun;
    uint32_t board_version, names_version;
    uint64_t aim_hash;
    uint64_t score_hashes[MAX_SCORES];
} BoardSent;

// Each tick, for a player who has the map.
void updates_send_board(BoardSent *told, HostCore *core, int seat, const Instance *instance);

// What one connection has been told. Zeroed is nothing.
typedef struct UpdatesSent {
    uint32_t map_serial;
    News news;
    bool has_states; // of the objects
    bool owes_travel_news;

    Prompt prompt;
    uint32_t contacts_version;
    uint64_t contacts_digest, plan_digests[MAX_PLANS_SHOWN];
} UpdatesSent;

void updates_on_new_map(UpdatesSent *told, uint32_t map_serial);

// The world's units, gear and teams, the player's goods, and then the welcome.
void updates_send_welcome(HostCore *core, int seat, int snapshot_rate);

void updates_send_teams(HostCore *core, int seat);
void updates_send_item(HostCore *core, int seat, const char *item);
void updates_send_talk(HostCore *core, int seat);

// Each tick, for a player who has the map.
void updates_send_changes(UpdatesSent *told, HostCore *core, int seat, const Instance *instance);

void updates_send_contacts(UpdatesSent *told, HostCore *core, int seat, const Sim *sim,
                           const Sight *sight);

// Passes one of the world's own events on to the player whom it is about.
void updates_send_world_event(UpdatesSent *told, HostCore *core, const Event *event);
