#include "server/host/company.h"

#include "common/base/hash.h"
#include "common/base/text.h"

enum {
    SEATS_LISTED_A_TICK = 64
};

Company company_make(int seat_count) {
    return (Company){ALLOC(Companion, seat_count)};
}

void company_free(Company *company, int seat_top) {
    for (int seat = 0; seat < seat_top; seat++) {
        free(company->by_seat[seat].listed);
    }
    free(company->by_seat);
}

void company_start(Company *company, int seat, bool is_returning) {
    Companion *companion = &company->by_seat[seat];
    free(companion->listed);
    companion->listed = NULL;
    if (!is_returning) {
        companion->chats = (Bucket){0};
    }
}

void company_follow(Company *company, int seat, uint32_t followed) {
    company->by_seat[seat].follows = followed;
}

static bool are_friends(const HostCore *core, int seat, int other) {
    return world_side_of(core->game.world, seat) == world_side_of(core->game.world, other);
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

void company_watch_players(Company *company, const Seats *seats, int seat) {
    Companion *watcher = &company->by_seat[seat];
    free(watcher->listed);
    watcher->listed = ALLOC(uint32_t, seats->capacity);
}

static Presence presence_of(const Player *player) {
    return !player->present          ? PRESENCE_GONE
           : player->peer == NO_PEER ? PRESENCE_AWAITED
           : player->is_spectator    ? PRESENCE_WATCHING
                                     : PRESENCE_PLAYING;
}

static void send_player(HostCore *core, const Player *watcher, int other, int map) {
    const Player *player = &core->seats.players[other];
    Message message = {MESSAGE_PLAYER,
                       .player = {(uint32_t)other, presence_of(player),
                                  .team = (uint32_t)world_team_of(core->game.world, other)}};
    TEXT_COPY(message.player.name, player->name);
    if (map != NO_MAP) {
        TEXT_COPY(message.player.map, core->game.atlas->maps[map].name);
        TEXT_COPY(
            message.player.title,
            phrase_label(core->game.atlas, watcher->language, "map", message.player.map).text);
    }
    links_send(&core->links, watcher->peer, &message);
}

// Which map an enemy is on is not told.
void company_send_players(Company *company, HostCore *core, int seat) {
    Companion *watcher = &company->by_seat[seat];
    for (int i = 0; watcher->listed && i < int_min(core->seats.top, SEATS_LISTED_A_TICK); i++) {
        int other = watcher->next_listed = (watcher->next_listed + 1) % core->seats.top;
        const Player *player = &core->seats.players[other];
        int map = are_friends(core, seat, other) ? world_map_of(core->game.world, other) : NO_MAP;
        uint64_t hash = hash_int(hash_int(HASH_START, map), 2 * (int)presence_of(player));
        hash = hash_text(hash_int(hash, 2 * world_team_of(core->game.world, other)), player->name);
        uint32_t state = player->present ? 1 | (uint32_t)hash : 0;
        if (state != watcher->listed[other]) {
            watcher->listed[other] = state;
            send_player(core, &core->seats.players[seat], other, map);
        }
    }
}

// NO_MAP if it follows nobody of its own side who has a squad.
static int map_followed(const Company *company, const HostCore *core, int seat) {
    uint32_t followed = company->by_seat[seat].follows;
    bool has_squad = followed < (uint32_t)core->seats.top &&
                     !core->seats.players[followed].is_spectator &&
                     are_friends(core, seat, (int)followed);
    return has_squad ? world_map_of(core->game.world, (int)followed) : NO_MAP;
}

void company_move_spectators(const Company *company, HostCore *core) {
    for (int seat = 0; seat < core->seats.top; seat++) {
        const Player *player = &core->seats.players[seat];
        int map =
            player->present && player->is_spectator ? map_followed(company, core, seat) : NO_MAP;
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
    if (sight.count == 0) {
        sight.circles[sight.count++] = (Circle){sim_next_spawn(site->sim), VIEW_RADIUS};
    }
    return sight;
}
