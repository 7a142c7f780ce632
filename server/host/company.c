#include "server/host/company.h"

#include "common/base/hash.h"
#include "common/base/text.h"

enum {
    SEATS_LISTED_A_TICK = 64,
    OTHERS_LISTED_A_TICK = 16,
};

Company company_make(int seat_count) {
    return (Company){.by_seat = ALLOC(Companion, seat_count)};
}

void company_free(Company *company, int seat_top) {
    for (int seat = 0; seat < seat_top; seat++) {
        FREE_ALL(company->by_seat[seat].listed, company->by_seat[seat].listed_others);
    }
    others_free(&company->others);
    free(company->by_seat);
}

void company_start(Company *company, int seat, bool is_returning) {
    Companion *companion = &company->by_seat[seat];
    free(companion->listed);
    companion->listed = NULL;
    if (!is_returning) {
        companion->chats = (Bucket){0};
        companion->follows = 0;
    }
}

void company_follow(Company *company, int seat, uint32_t followed) {
    company->by_seat[seat].follows = followed;
}

static bool are_friends(const HostCore *core, int seat, int other) {
    return world_side_of(core->game.world, seat) == world_side_of(core->game.world, other) &&
           core_blindfolds(core, seat) == core_blindfolds(core, other);
}

static bool may_hear(const HostCore *core, int sender, int other, const Message *message) {
    return message->type == MESSAGE_SAY
               ? !message->chat.is_for_team || are_friends(core, sender, other)
               : are_friends(core, sender, other) &&
                     site_of_seat(core, other) == site_of_seat(core, sender);
}

bool company_pass_on(Company *company, HostCore *core, int seat, const Message *message) {
    const Player *sender = &core->seats.players[seat];
    if (!bucket_take(&company->by_seat[seat].chats, RATE_PER_SECOND(CHAT_BURST, CHATS_PER_SECOND),
                     core->now)) {
        return false;
    }
    Message passed = *message;
    passed.type = message->type == MESSAGE_SAY ? MESSAGE_CHAT : MESSAGE_PINGED;
    text_copy(message->type == MESSAGE_SAY ? passed.chat.name : passed.ping.name,
              MAX_NAME_BYTES + 1, sender->name);
    for (int other = 0; other < core->seats.top; other++) {
        if (other != seat && player_is_connected(&core->seats.players[other]) &&
            may_hear(core, seat, other, message)) {
            links_send(&core->links, core->seats.players[other].peer, &passed);
        }
    }
    return true;
}

void company_pass_on_from_afar(HostCore *core, const Chat *chat, int side) {
    for (int seat = 0; seat < core->seats.top; seat++) {
        if (player_is_connected(&core->seats.players[seat]) &&
            (!chat->is_for_team ||
             (world_side_of(core->game.world, seat) == side && !core_blindfolds(core, seat)))) {
            links_send(&core->links, core->seats.players[seat].peer,
                       &(Message){MESSAGE_CHAT, .chat = *chat});
        }
    }
}

void company_watch_players(Company *company, const Seats *seats, int seat) {
    Companion *watcher = &company->by_seat[seat];
    free(watcher->listed);
    watcher->listed = ALLOC(uint32_t, seats->capacity);
    watcher->other_count = 0;
}

Presence company_presence_of(const Player *player) {
    return !player->present          ? PRESENCE_GONE
           : player->peer == NO_PEER ? PRESENCE_AWAITED
           : player->is_spectator    ? PRESENCE_WATCHING
                                     : PRESENCE_PLAYING;
}

// A line of the list, as one player may see it.
typedef struct Entry {
    int number, team, map;
    Presence presence;
    const char *name;
} Entry;

static void send_if_changed(HostCore *core, int seat, Entry entry, uint32_t *listed) {
    uint64_t hash = hash_int(hash_int(HASH_START, entry.map), 2 * (int)entry.presence);
    hash = hash_text(hash_int(hash, 2 * entry.team), entry.name);
    uint32_t state = entry.presence != PRESENCE_GONE ? 1 | (uint32_t)hash : 0;
    if (state == *listed) {
        return;
    }
    *listed = state;
    const Player *watcher = &core->seats.players[seat];
    Message message = {MESSAGE_PLAYER, .player = {(uint32_t)entry.number, entry.presence,
                                                  .team = (uint32_t)entry.team}};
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
static int map_of_other(const HostCore *core, int seat, const PlayerNews *other) {
    const Atlas *atlas = core->game.atlas;
    bool is_friend = atlas->team_count == 0 ||
                     atlas->sides[other->team] == world_side_of(core->game.world, seat);
    return is_friend && !core_blindfolds(core, seat) ? atlas_find_map(atlas, other->map) : NO_MAP;
}

static void send_others(Company *company, HostCore *core, int seat) {
    Companion *watcher = &company->by_seat[seat];
    int count = int_min(company->others.count, MAX_SQUADS - core->seats.capacity);
    if (count > watcher->other_count) {
        RESIZE(watcher->listed_others, watcher->other_count, count);
        watcher->other_count = count;
    }
    for (int i = 0; i < int_min(count, OTHERS_LISTED_A_TICK); i++) {
        int other = watcher->next_other = (watcher->next_other + 1) % count;
        const PlayerNews *news = &company->others.all[other].news;
        send_if_changed(core, seat,
                        (Entry){core->seats.capacity + other, (int)news->team,
                                map_of_other(core, seat, news), (Presence)news->presence,
                                news->name},
                        &watcher->listed_others[other]);
    }
}

// Which map an enemy is on is not told.
void company_send_players(Company *company, HostCore *core, int seat) {
    Companion *watcher = &company->by_seat[seat];
    if (!watcher->listed) {
        return;
    }
    for (int i = 0; i < int_min(core->seats.top, SEATS_LISTED_A_TICK); i++) {
        int other = watcher->next_listed = (watcher->next_listed + 1) % core->seats.top;
        const Player *player = &core->seats.players[other];
        int map = are_friends(core, seat, other) ? world_map_of(core->game.world, other) : NO_MAP;
        send_if_changed(core, seat,
                        (Entry){other, world_team_of(core->game.world, other), map,
                                company_presence_of(player), player->name},
                        &watcher->listed[other]);
    }
    send_others(company, core, seat);
}

// NO_MAP if it follows nobody of its own side who has a squad.
static int map_followed(const Company *company, const HostCore *core, int seat) {
    uint32_t followed = company->by_seat[seat].follows;
    bool has_squad = followed < (uint32_t)core->seats.top &&
                     !core->seats.players[followed].is_spectator &&
                     are_friends(core, seat, (int)followed);
    return has_squad ? world_map_of(core->game.world, (int)followed) : NO_MAP;
}

// The same, but it may be on another server, to which the spectator is then handed over.
static int map_wanted(const Company *company, const HostCore *core, int seat) {
    uint32_t other = company->by_seat[seat].follows - (uint32_t)core->seats.capacity;
    if (other >= (uint32_t)company->others.count) {
        return map_followed(company, core, seat);
    }
    const PlayerNews *news = &company->others.all[other].news;
    return news->presence == PRESENCE_PLAYING ? map_of_other(core, seat, news) : NO_MAP;
}

void company_move_spectators(const Company *company, HostCore *core) {
    for (int seat = 0; seat < core->seats.top; seat++) {
        const Player *player = &core->seats.players[seat];
        int map =
            player->present && player->is_spectator ? map_wanted(company, core, seat) : NO_MAP;
        if (map != NO_MAP && map != world_map_of(core->game.world, seat)) {
            game_apply(&core->game, (Input){.kind = INPUT_LEAVE, .squad = (uint32_t)seat});
            game_apply(&core->game, (Input){INPUT_JOIN, (uint32_t)seat,
                                            .join = {.map = core->game.atlas->maps[map].name,
                                                     .only_watches = true,
                                                     .team = player->team}});
        }
    }
}

Sight company_sight(const Company *company, const HostCore *core, int seat, const Site *site) {
    const Player *player = &core->seats.players[seat];
    Sight sight = sight_of_squad(site->sim, player->is_spectator &&
                                                    map_followed(company, core, seat) == site->map
                                                ? company->by_seat[seat].follows
                                                : (uint32_t)seat);
    sight.side = world_side_of(core->game.world, seat);
    sight.squad = (uint32_t)seat; // so a spectator hears nothing that is private
    if (sight.count == 0 && !core_blindfolds(core, seat)) {
        sight.circles[sight.count++] = (Circle){sim_next_spawn(site->sim), VIEW_RADIUS};
    }
    return sight;
}
