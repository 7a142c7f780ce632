// Who is playing. A seat's number is its squad's, and it outlives a dropped connection for a while.
#pragma once

#include "server/host/players/links.h"

#define REPLACED_TEXT "the same key has logged in from somewhere else"

#define REKEYED_TEXT "the operator has given this name to another key"
#define KICKED_TEXT "the operator has sent you away"

#define OPERATOR_NAME "[server]" // which nobody else may have

typedef struct Player {
    bool present, is_spectator;
    int peer; // NO_PEER while it is awaited
    uint32_t account;
    PublicKey key;
    char name[MAX_NAME_BYTES + 1];
    char language[MAX_LANGUAGE_BYTES + 1];
    char team[MAX_NAME_BYTES + 1]; // that it asked for or, once it has one, is in; may be empty
    Address address;               // of its last connection
    AddressText whence;
    Micros dropped_at;
} Player;

typedef struct Seats {
    Player *players; // by seat
    int capacity;
    int top; // no seat from here on has been used
} Seats;

typedef struct Newcomer {
    uint32_t account;
    const char *name, *language;
    bool is_spectator;
    const char *team;
    const struct SavedPlayer *pass; // where a guest from another server was; or NULL
} Newcomer;

static inline bool player_is_connected(const Player *player) {
    return player->present && player->peer != NO_PEER;
}

Seats seats_make(int capacity);
void seats_free(Seats *seats);

// The seat that this key has, or NO_SEAT.
int seats_find(const Seats *seats, const PublicKey *key);
int seats_first_free(const Seats *seats); // NO_SEAT if all are taken

void seats_take(Seats *seats, int seat, int peer, const Link *link, const Newcomer *who);
void seats_note_team(Seats *seats, int seat, const char *team);
void seats_on_drop(Seats *seats, int seat, Micros now);
void seats_vacate(Seats *seats, int seat);
