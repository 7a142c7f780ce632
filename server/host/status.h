// Telling a player what is not in a snapshot: prompts, objects' states, inventory and dialogue.
// Each is sent reliably, and only when it changes.
#pragma once

#include "server/host/core.h"

// What one connection has been told. Zeroed is nothing.
typedef struct StatusSent {
    uint32_t map_serial;
    bool has_states; // of the objects
    bool owes_travel_news;

    Prompt prompt;
} StatusSent;

void status_on_new_map(StatusSent *told, uint32_t map_serial);

// The world's units, gear and teams, the player's goods, and then the welcome.
void status_send_welcome(HostCore *core, int seat, int snapshot_rate);

void status_send_talk(HostCore *core, int seat);

// Each tick, for a player who has the map.
void status_send_changes(StatusSent *told, HostCore *core, int seat, const Site *site);

// Passes one of the world's own events on to the player whom it is about.
void status_send_world_event(StatusSent *told, HostCore *core, const Event *event);
