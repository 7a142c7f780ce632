// What players share besides the game: chat, pings, the list of who is here, and spectating.
#pragma once

#include "server/host/core.h"
#include "server/host/others.h"

typedef struct Companion {
    Bucket chats;
    uint32_t follows; // the seat whose view a spectator shares
    int next_listed;
    uint32_t *listed; // by seat: a hash of what it was last told of each; NULL if it has not asked
    int next_other, other_count;
    uint32_t *listed_others; // the same for the players of other servers
} Companion;

typedef struct Company {
    Companion *by_seat;
    Others others; // clients know them by the numbers after the last seat's
} Company;

Company company_make(int seat_count);
void company_free(Company *company, int seat_top);

// For a connection that has just been given the seat.
void company_start(Company *company, int seat, bool is_returning);

void company_follow(Company *company, int seat, uint32_t followed);

// Passes a `say` or a `ping` on. False if the player has been sending too many.
bool company_pass_on(Company *company, HostCore *core, int seat, const Message *message);

// To the players here, from someone on another server who is of that side.
void company_pass_on_from_afar(HostCore *core, const Chat *chat, int side);

Presence company_presence_of(const Player *player);

void company_watch_players(Company *company, const Seats *seats, int seat);

// Sends a few of the changes to the list, to a player who watches it.
void company_send_players(Company *company, HostCore *core, int seat);

// Before the step: takes each spectator to the map of the squad that it follows.
void company_move_spectators(const Company *company, HostCore *core);

// What a player sees or, for a spectator, what the squad that it follows does.
Sight company_sight(const Company *company, const HostCore *core, int seat, const Site *site);
