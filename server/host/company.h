// What players share besides the game: chat, pings, the list of who is here, and spectating.
#pragma once

#include "server/host/state.h"

// Passes a `say` or a `ping` on. False if the player has been sending too many.
bool company_pass_on(Host *host, int seat, const Message *message);

void company_watch_players(Host *host, int seat);

// Sends a few of the changes to the list, to a player who watches it.
void company_send_players(Host *host, int seat);

// Before the step: takes each spectator to the map of the squad that it follows.
void company_move_spectators(Host *host);

// What a player sees or, for a spectator, what the squad that it follows does.
Sight company_sight(const Host *host, int seat, const Site *site);
