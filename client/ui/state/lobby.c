#include "client/ui/state/lobby.h"

bool lobby_open(Lobby *lobby, Error *error) {
    lobby_close(lobby);
    lobby->finder = finder_open(NULL, error);
    return lobby->finder != NULL;
}

void lobby_close(Lobby *lobby) {
    finder_close(lobby->finder);
    *lobby = (Lobby){0};
}

void lobby_update(Lobby *lobby, Micros now) {
    if (lobby->finder) {
        lobby->games = *finder_update(lobby->finder, now);
        lobby->page = lobby->page < lobby_page_count(lobby) ? lobby->page : 0;
    }
}

void lobby_turn_page(Lobby *lobby) {
    lobby->page = lobby->page + 1 < lobby_page_count(lobby) ? lobby->page + 1 : 0;
}
