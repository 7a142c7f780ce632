// Telling a player what is not in a snapshot: prompts, objects' states, inventory and dialogue.
// Each is sent reliably, and only when it changes.
#pragma once

#include "server/host/state.h"

void status_send_inventory(Host *host, int seat);
void status_send_talk(Host *host, int seat);

// Each tick, for a player who has the map.
void status_send_changes(Host *host, int seat, const Site *site);

// Passes each of the world's own events on to the player whom it is about.
void status_send_world_events(Host *host);

// Works out the world's current objective, if a flag has changed.
void status_follow_objectives(Host *host);
