#include "server/host/players/player_list.h"

#include <string.h>

#include "common/base/hash.h"
#include "common/base/text.h"

void remote_players_free(RemotePlayers *others) {
    free(others->all);
}

const RemotePlayer *remote_players_find(const RemotePlayers *others, const PublicKey *key,
                                        const char *name) {
    for (const RemotePlayer *other = others->all; other != END_OF(others->all, others->count);
         other++) {
        if (other->info.presence != PRESENCE_GONE &&
            (key ? key_equal(&other->key, key) : text_equal_folded(other->info.name, name))) {
            return other;
        }
    }
    return NULL;
}

static RemotePlayer *find_room(RemotePlayers *others) {
    for (int i = 0; i < others->count; i++) {
        if (others->all[i].info.presence == PRESENCE_GONE) {
            return &others->all[i];
        }
    }
    return APPEND(others->all, others->count);
}

void remote_players_hear(RemotePlayers *others, const Broadcast *presence) {
    RemotePlayer heard = {presence->epoch,
                          .info = {.presence = (uint32_t)presence->number,
                                   .team = (uint32_t)int_clamp(presence->team, 0, MAX_TEAMS - 1)}};
    memcpy(heard.key.bytes, presence->key, KEY_BYTES);
    TEXT_COPY(heard.info.name, presence->name);
    TEXT_COPY(heard.info.map, presence->text);
    const RemotePlayer *known = remote_players_find(others, &heard.key, NULL);
    if (known) {
        others->all[known - others->all] = heard;
    } else if (heard.info.presence != PRESENCE_GONE) {
        *find_room(others) = heard;
    }
}

void remote_players_keep(RemotePlayers *others, const ServerInfo *servers, int count) {
    for (RemotePlayer *other = others->all; other != END_OF(others->all, others->count); other++) {
        int server = 0;
        while (server < count && servers[server].epoch != other->epoch) {
            server++;
        }
        other->info.presence = server < count ? other->info.presence : PRESENCE_GONE;
    }
}

enum {
    SEATS_LISTED_A_TICK = 64,
    OTHERS_LISTED_A_TICK = 16,
    SEATS_WITH_FIGURES = 64,
    HEALTH_STEP = 5, // hundredths
};

PlayerList player_list_make(int seat_count) {
    return (PlayerList){.by_seat = ALLOC(ListWatcher, seat_count)};
}

void player_list_free(PlayerList *player_list, int seat_top) {
    for (int seat = 0; seat < seat_top; seat++) {
        FREE_ALL(player_list->by_seat[seat].listed, player_list->by_seat[seat].listed_others);
    }
    remote_players_free(&player_list->others);
    free(player_list->by_seat);
}

void player_list_start(PlayerList *player_list, int seat, bool is_returning) {
    ListWatcher *watcher = &player_list->by_seat[seat];
    free(watcher->listed);
    watcher->listed = NULL;
    if (!is_returning) {
        watcher->follows = 0;
    }
}

void player_list_follow(PlayerList *player_list, int seat, uint32_t followed) {
    player_list->by_seat[seat].follows = followed;
}

void player_list_watch_players(PlayerList *player_list, const Seats *seats, int seat) {
    ListWatcher *watcher = &player_list->by_seat[seat];
    free(watcher->listed);
    watcher->listed = ALLOC(uint32_t, seats->capacity);
    watcher->other_count = 0;
}

Presence player_list_presence_of(const Player *player) {
    return !player->present          ? PRESENCE_GONE
           : player->peer == NO_PEER ? PRESENCE_AWAITED
           : player->is_spectator    ? PRESENCE_WATCHING
                                     : PRESENCE_PLAYING;
}

// A line of the list, as one player may see it.
typedef struct ListedPlayer {
    int number, team, map;
    Presence presence;
    const char *name;
    PlayerFigures standing;
} ListedPlayer;

static void send_if_changed(HostCore *core, int seat, ListedPlayer entry, uint32_t *listed) {
    uint64_t hash = hash_int(hash_int(HASH_START, entry.map), 2 * (int)entry.presence);
    hash = hash_text(hash_int(hash, 2 * entry.team), entry.name);
    hash = hash_int(hash_int(hash_int(hash, 2 * entry.standing.health), 2 * entry.standing.kills),
                    entry.standing.points);
    uint32_t state = entry.presence != PRESENCE_GONE ? 1 | (uint32_t)(hash ^ hash >> 31) : 0;
    if (state == *listed) {
        return;
    }
    *listed = state;
    const Player *watcher = &core->seats.players[seat];
    Message message = {MESSAGE_PLAYER, .player = {(uint32_t)entry.number, entry.presence,
                                                  .team = (uint32_t)entry.team,
                                                  .health = (uint32_t)entry.standing.health,
                                                  .kills = (uint32_t)entry.standing.kills,
                                                  .points = entry.standing.points}};
    TEXT_COPY(message.player.name, entry.name);
    if (entry.map != NO_MAP) {
        TEXT_COPY(message.player.map, core->game.atlas->maps[entry.map].name);
        TEXT_COPY(
            message.player.title,
            phrase_label(core->game.atlas, watcher->language, "map", message.player.map).text);
    }
    links_send(&core->links, watcher->peer, &message);
}

// NO_MAP for an enemy.
static int map_of_other(const HostCore *core, int seat, const PlayerInfo *other) {
    const Atlas *atlas = core->game.atlas;
    bool is_friend = atlas->team_count == 0 ||
                     atlas->sides[other->team] == world_side_of(core->game.world, seat);
    return is_friend && !core_blindfolds(core, seat) ? atlas_find_map(atlas, other->map) : NO_MAP;
}

static void send_others(PlayerList *player_list, HostCore *core, int seat) {
    ListWatcher *watcher = &player_list->by_seat[seat];
    int count = int_min(player_list->others.count, MAX_SQUADS - core->seats.capacity);
    if (count > watcher->other_count) {
        RESIZE(watcher->listed_others, watcher->other_count, count);
        watcher->other_count = count;
    }
    for (int i = 0; i < int_min(count, OTHERS_LISTED_A_TICK); i++) {
        int other = watcher->next_other = (watcher->next_other + 1) % count;
        const PlayerInfo *news = &player_list->others.all[other].info;
        send_if_changed(core, seat,
                        (ListedPlayer){core->seats.capacity + other, (int)news->team,
                                       map_of_other(core, seat, news), (Presence)news->presence,
                                       .name = news->name},
                        &watcher->listed_others[other]);
    }
}

// An enemy's health is not told. In a crowd, a player hears how only a few others are doing.
static PlayerFigures standing_of(const HostCore *core, int seat, int other) {
    if (seat / SEATS_WITH_FIGURES != other / SEATS_WITH_FIGURES) {
        return (PlayerFigures){0};
    }
    PlayerFigures standing = world_standing(core->game.world, other);
    bool is_known = core_are_friends(core, seat, other) && !core_blindfolds(core, seat);
    standing.health =
        is_known ? (standing.health + HEALTH_STEP - 1) / HEALTH_STEP * HEALTH_STEP : 0;
    return standing;
}

// Which map an enemy is on is not told.
void player_list_send_players(PlayerList *player_list, HostCore *core, int seat) {
    ListWatcher *watcher = &player_list->by_seat[seat];
    if (!watcher->listed) {
        return;
    }
    for (int i = 0; i < int_min(core->seats.top, SEATS_LISTED_A_TICK); i++) {
        int other = watcher->next_listed = (watcher->next_listed + 1) % core->seats.top;
        const Player *player = &core->seats.players[other];
        int map =
            core_are_friends(core, seat, other) ? world_map_of(core->game.world, other) : NO_MAP;
        send_if_changed(core, seat,
                        (ListedPlayer){other, world_team_of(core->game.world, other), map,
                                       player_list_presence_of(player), player->name,
                                       standing_of(core, seat, other)},
                        &watcher->listed[other]);
    }
    send_others(player_list, core, seat);
}

// NO_MAP if it follows nobody of its own side who has a squad.
static int map_followed(const PlayerList *player_list, const HostCore *core, int seat) {
    uint32_t followed = player_list->by_seat[seat].follows;
    bool has_squad = followed < (uint32_t)core->seats.top &&
                     !core->seats.players[followed].is_spectator &&
                     core_are_friends(core, seat, (int)followed);
    return has_squad ? world_map_of(core->game.world, (int)followed) : NO_MAP;
}

// The same, but it may be on another server, to which the spectator is then handed over.
static int map_wanted(const PlayerList *player_list, const HostCore *core, int seat) {
    uint32_t other = player_list->by_seat[seat].follows - (uint32_t)core->seats.capacity;
    if (other >= (uint32_t)player_list->others.count) {
        return map_followed(player_list, core, seat);
    }
    const PlayerInfo *news = &player_list->others.all[other].info;
    return news->presence == PRESENCE_PLAYING ? map_of_other(core, seat, news) : NO_MAP;
}

void player_list_move_spectators(const PlayerList *player_list, HostCore *core) {
    for (int seat = 0; seat < core->seats.top; seat++) {
        const Player *player = &core->seats.players[seat];
        int map =
            player->present && player->is_spectator ? map_wanted(player_list, core, seat) : NO_MAP;
        if (map != NO_MAP && map != world_map_of(core->game.world, seat)) {
            game_apply(&core->game, (Input){.kind = INPUT_LEAVE, .squad = (uint32_t)seat});
            game_apply(&core->game, (Input){INPUT_JOIN, (uint32_t)seat,
                                            .join = {.map = core->game.atlas->maps[map].name,
                                                     .only_watches = true,
                                                     .team = player->team}});
        }
    }
}

Sight player_list_sight(const PlayerList *player_list, const HostCore *core, int seat,
                        const Instance *instance) {
    const Player *player = &core->seats.players[seat];
    Sight sight =
        sight_of_squad(instance->sim, player->is_spectator &&
                                              map_followed(player_list, core, seat) == instance->map
                                          ? player_list->by_seat[seat].follows
                                          : (uint32_t)seat);
    sight.side = world_side_of(core->game.world, seat);
    sight.squad = (uint32_t)seat; // so a spectator hears nothing that is private
    if (sight.count == 0 && !core_blindfolds(core, seat)) {
        sight.circles[sight.count++] = (Circle){sim_next_spawn(instance->sim), VIEW_RADIUS};
    }
    return sight;
}
