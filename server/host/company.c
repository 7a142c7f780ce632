#include "server/host/company.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/host/players.h"

enum {
    SEATS_LISTED_A_TICK = 64
};

bool company_pass_on(Host *host, int seat, const Message *message) {
    Player *sender = &host->players[seat];
    if (!bucket_take(&sender->chats, RATE_PER_SECOND(CHAT_BURST, CHATS_PER_SECOND), host->now)) {
        return false;
    }
    Message passed = *message;
    passed.type = message->type == MESSAGE_SAY ? MESSAGE_CHAT : MESSAGE_PINGED;
    text_copy(message->type == MESSAGE_SAY ? passed.chat.name : passed.ping.name,
              MAX_NAME_BYTES + 1, sender->name);
    for (int other = 0; other < host->seat_top; other++) {
        if (other != seat && player_is_connected(&host->players[other]) &&
            (message->type == MESSAGE_SAY ||
             site_of_seat(host, other) == site_of_seat(host, seat))) {
            host_send(host, host->players[other].peer, &passed);
        }
    }
    return true;
}

void company_watch_players(Host *host, int seat) {
    Player *player = &host->players[seat];
    free(player->listed);
    player->listed = ALLOC(uint32_t, host->max_clients);
}

static Presence presence_of(const Player *player) {
    return !player->present          ? PRESENCE_GONE
           : player->peer == NO_PEER ? PRESENCE_AWAITED
           : player->is_spectator    ? PRESENCE_WATCHING
                                     : PRESENCE_PLAYING;
}

void company_send_players(Host *host, int seat) {
    Player *watcher = &host->players[seat];
    for (int i = 0; watcher->listed && i < int_min(host->seat_top, SEATS_LISTED_A_TICK); i++) {
        int other = watcher->next_listed = (watcher->next_listed + 1) % host->seat_top;
        const Player *player = &host->players[other];
        int map = world_map_of(host->world, other);
        uint32_t state = player->present
                             ? 1 | (uint32_t)hash_text(hash_int(hash_int(HASH_START, map),
                                                                2 * (int)presence_of(player)),
                                                       player->name)
                             : 0;
        if (state != watcher->listed[other]) {
            watcher->listed[other] = state;
            Message message = {MESSAGE_PLAYER,
                               .player = {.squad = (uint32_t)other, presence_of(player)}};
            TEXT_COPY(message.player.name, player->name);
            TEXT_COPY(message.player.map, map == NO_MAP ? "" : host->atlas->maps[map].name);
            host_send(host, watcher->peer, &message);
        }
    }
}

// NO_MAP if it follows nobody who has a squad.
static int map_followed(const Host *host, const Player *spectator) {
    bool has_squad = spectator->follows < (uint32_t)host->seat_top &&
                     !host->players[spectator->follows].is_spectator;
    return has_squad ? world_map_of(host->world, (int)spectator->follows) : NO_MAP;
}

void company_move_spectators(Host *host) {
    for (int seat = 0; seat < host->seat_top; seat++) {
        const Player *player = &host->players[seat];
        int map = player->present && player->is_spectator ? map_followed(host, player) : NO_MAP;
        if (map != NO_MAP && map != world_map_of(host->world, seat)) {
            host_apply(host, (Input){.kind = INPUT_LEAVE, .squad = (uint32_t)seat});
            host_apply(host,
                       (Input){INPUT_JOIN, (uint32_t)seat,
                               .join = {.map = host->atlas->maps[map].name, .only_watches = true}});
        }
    }
}

Sight company_sight(const Host *host, int seat, const Site *site) {
    const Player *player = &host->players[seat];
    Sight sight =
        sight_of_squad(site->sim, player->is_spectator && map_followed(host, player) == site->map
                                      ? player->follows
                                      : (uint32_t)seat);
    sight.squad = (uint32_t)seat; // so a spectator hears nothing that is private
    if (sight.count == 0) {
        sight.circles[sight.count++] = (Circle){sim_next_spawn(site->sim), VIEW_RADIUS};
    }
    return sight;
}
