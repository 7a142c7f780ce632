// Seats: players taking them, dropping out of them, coming back and leaving.
#pragma once

#include "server/host/state.h"

#define REPLACED_TEXT "the same key has logged in from somewhere else"

static inline bool player_is_connected(const Player *player) {
    return player->present && player->peer != NO_PEER;
}

// The seat that this key has, or NO_SEAT.
int players_find(const Host *host, const PublicKey *key);
int players_free_seat(const Host *host);

typedef struct Newcomer {
    uint32_t account;
    const char *name, *language;
    bool is_spectator;
} Newcomer;

// Gives a connection the seat, which is either free or already its key's.
void players_seat(Host *host, int peer, int seat, const Newcomer *who);

// The connection has gone without a word; its squad waits.
void players_on_drop(Host *host, int peer);

// Closes a connection and removes its squad.
void players_leave(Host *host, int peer);

// The same, but first says why.
void players_dismiss(Host *host, int peer, GoodbyeReason reason, const char *text);

// The same for whoever has this key, connected or awaited. False if nobody does.
bool players_expel(Host *host, const PublicKey *key, GoodbyeReason reason, const char *text);

// Where a seat's squad is now, and then putting it back there in another World. With no map yet,
// the place is as it was saved.
SavedPlayer players_describe(const Host *host, int seat);
void players_rejoin(Host *host, int number, const SavedPlayer *place);

// Removes the squads that have waited long enough.
void players_expire(Host *host);
void players_remove(Host *host, int seat);
