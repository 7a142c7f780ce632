// The list of who is playing, on this server and on others, and whom each spectator follows.
#pragma once

#include "common/net/keys.h"
#include "protocol/codec/message.h"
#include "server/host/core.h"
#include "server/store/batch.h"

// A player on another server of a shared world. Each keeps its place in the list.
typedef struct RemotePlayer {
    int64_t epoch; // of its server
    PublicKey key;
    PlayerInfo info; // with no number or title. If it is PRESENCE_GONE, the place is free
} RemotePlayer;

// Zeroed is empty. Release with remote_players_free.
typedef struct RemotePlayers {
    RemotePlayer *all;
    int count;
} RemotePlayers;

void remote_players_free(RemotePlayers *others);

void remote_players_hear(RemotePlayers *others, const Broadcast *presence);

// Forgets the players of every server but these.
void remote_players_keep(RemotePlayers *others, const ServerInfo *servers, int count);

// By key, or else by name. NULL if there is none.
const RemotePlayer *remote_players_find(const RemotePlayers *others, const PublicKey *key,
                                        const char *name);

typedef struct ListWatcher {
    uint32_t follows; // the seat whose view a spectator shares
    int next_listed;
    uint32_t *listed; // by seat: a hash of what it was last told of each; NULL if it has not asked
    int next_other, other_count;
    uint32_t *listed_others; // the same for the players of other servers
} ListWatcher;

typedef struct PlayerList {
    ListWatcher *by_seat;
    RemotePlayers others; // clients know them by the numbers after the last seat's
} PlayerList;

PlayerList player_list_make(int seat_count);
void player_list_free(PlayerList *player_list, int seat_top);

// For a connection that has just been given the seat.
void player_list_start(PlayerList *player_list, int seat, bool is_returning);

void player_list_follow(PlayerList *player_list, int seat, uint32_t followed);

Presence player_list_presence_of(const Player *player);

void player_list_watch_players(PlayerList *player_list, const Seats *seats, int seat);

// Sends a few of the changes to the list, to a player who watches it.
void player_list_send_players(PlayerList *player_list, HostCore *core, int seat);

// Before the step: takes each spectator to the map of the squad that it follows.
void player_list_move_spectators(const PlayerList *player_list, HostCore *core);

// What a player sees or, for a spectator, what the squad that it follows does.
Sight player_list_sight(const PlayerList *player_list, const HostCore *core, int seat,
                        const Instance *instance);
