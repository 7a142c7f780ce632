// The games that are announced on the local network, while the player is looking for them.
#pragma once

#include "client/core/finder.h"

enum {
    GAMES_A_PAGE = 5
};

typedef struct Lobby {
    Finder *finder; // NULL while nobody is looking
    FoundGames games;
    int page;
} Lobby;

// It broadcasts from now until it is closed.
bool lobby_open(Lobby *lobby, Error *error);
void lobby_close(Lobby *lobby);

// A ping is only as fine as these calls are frequent.
void lobby_update(Lobby *lobby, Micros now);

// It wraps round.
void lobby_turn_page(Lobby *lobby);

static inline int lobby_page_count(const Lobby *lobby) {
    return (lobby->games.count + GAMES_A_PAGE - 1) / GAMES_A_PAGE;
}
