// The Join screen, with the games that are announced on the local network.
#pragma once

#include "client/core/finder.h"
#include "client/ui/ui.h"

typedef struct Lobby {
    Finder *finder; // NULL while nobody is looking
    FoundGames games;
    int page;
} Lobby;

void lobby_close(Lobby *lobby);

// A ping is only as fine as these calls are frequent.
void lobby_update(Lobby *lobby, Micros now);

// Once a frame. It asks the local network only on the Join screen, and once the player has said to.
void ui_look_for_games(Ui *ui, Micros now);
