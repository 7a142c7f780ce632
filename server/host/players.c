#include "server/host/players.h"

#include "common/base/text.h"
#include "server/host/feed.h"
#include "server/host/saving.h"

#include <string.h>

int players_find(const Host *host, const PublicKey *key) {
    for (int seat = 0; seat < host->seat_top; seat++) {
        if (host->players[seat].present && key_equal(&host->players[seat].key, key)) {
            return seat;
        }
    }
    return NO_SEAT;
}

int players_free_seat(const Host *host) {
    for (int seat = 0; seat < host->max_clients; seat++) {
        if (seat == host->seat_top || !host->players[seat].present) {
            return seat;
        }
    }
    return NO_SEAT;
}

static void take_over(Host *host, const Player *player) {
    host->links[player->peer].seat = NO_SEAT; // so that the squad stays
    players_dismiss(host, player->peer, GOODBYE_REPLACED, REPLACED_TEXT);
}

static void restore_squad(Host *host, uint32_t seat, const SquadDesc *squad) {
    for (const SoldierDesc *soldier = squad->soldiers;
         soldier < squad->soldiers + squad->soldier_count; soldier++) {
        host_apply(host,
                   (Input){INPUT_SOLDIER, seat,
                           .soldier = {soldier->at, soldier->weapon, (uint32_t)soldier->wounds}});
    }
    host_apply(host, (Input){INPUT_STANCE, seat,
                             .stance = {squad->shape, squad->facing, squad->holding_fire}});
    host_apply(host, (Input){INPUT_HOME, seat, .home = {squad->at}});
}

SavedPlayer players_describe(const Host *host, int seat) {
    const SavedPlayer *saved = saved_find(&host->roster.saved, host->players[seat].account);
    const Site *site = site_of_seat(host, seat);
    SavedPlayer place = saved ? *saved : (SavedPlayer){0};
    if (site) {
        TEXT_COPY(place.map, host->atlas->maps[site->map].name);
        place.squad = sim_describe_squad(site->sim, seat);
    }
    return place;
}

// One whose map is no longer in the world starts afresh, with what they carried.
void players_rejoin(Host *host, int number, const SavedPlayer *place) {
    const Player *player = &host->players[number];
    const SavedPlayer *saved = saved_find(&host->roster.saved, player->account);
    uint32_t seat = (uint32_t)number;
    int map = atlas_find_map(host->atlas, place->map);
    bool resumes = map != NO_MAP && strcmp(host->atlas->maps[map].name, place->map) == 0;
    host_apply(host,
               (Input){INPUT_JOIN, seat,
                       .join = {player->account, resumes ? place->map : "", player->is_spectator}});
    if (resumes) {
        restore_squad(host, seat, &place->squad);
    }
    for (int i = 0; saved && i < saved->inventory.count; i++) {
        const Stock *stock = &saved->inventory.stocks[i];
        host_apply(host, (Input){INPUT_ITEM, seat, .item = {stock->item, (uint32_t)stock->count}});
    }
}

void players_seat(Host *host, int peer, int seat, const Newcomer *who) {
    Player *player = &host->players[seat];
    Link *link = &host->links[peer];
    if (player_is_connected(player)) {
        take_over(host, player);
    }
    if (player->present &&
        (player->account != who->account || player->is_spectator != who->is_spectator)) {
        players_remove(host, seat);
    }
    bool returning = player->present;
    player->account = who->account;
    player->is_spectator = who->is_spectator;
    if (!returning) {
        SavedPlayer place = players_describe(host, seat);
        player->orders = player->chats = player->rejections = (Bucket){0};
        players_rejoin(host, seat, &place);
    }
    TEXT_COPY(player->language, who->language);
    player->present = true;
    player->key = link->key;
    player->peer = peer;
    player->address = link->address;
    TEXT_COPY(player->name, who->name);
    link->seat = seat;
    host->seat_top = int_max(host->seat_top, seat + 1);
    transport_admit(host->transport, peer);
    feed_start(host, seat);
    host_log_limited(host, "%s %s from %s as squad %d, key %s", who->name,
                     returning ? "is back" : "joined", address_text(link->address).text, seat,
                     key_text(&link->key).text);
}

void players_remove(Host *host, int seat) {
    saving_note_place(host, seat);
    host_apply(host, (Input){.kind = INPUT_LEAVE, .squad = (uint32_t)seat});
    host->players[seat].present = false;
    host_log_limited(host, "%s left", host->players[seat].name);
}

void players_on_drop(Host *host, int peer) {
    Link *link = &host->links[peer];
    if (link->open && link->seat != NO_SEAT) {
        Player *player = &host->players[link->seat];
        player->peer = NO_PEER;
        player->dropped_at = host->now;
        host_log_limited(host, "%s lost the connection; the squad waits %d s", player->name,
                         SQUAD_WAITS_SECONDS);
    }
    link->open = false;
}

void players_leave(Host *host, int peer) {
    Link *link = &host->links[peer];
    if (link->seat != NO_SEAT) {
        players_remove(host, link->seat);
    }
    link->open = false;
    transport_close(host->transport, peer);
}

void players_dismiss(Host *host, int peer, GoodbyeReason reason, const char *text) {
    Message message = {.type = MESSAGE_GOODBYE, .goodbye.reason = reason};
    TEXT_COPY(message.goodbye.text, text);
    host_send(host, peer, &message);
    host->figures.refusals[reason]++;
    if (reason != GOODBYE_SHUTDOWN) {
        host_log_limited(host, "sent %s away: %s", address_text(host->links[peer].address).text,
                         text);
    }
    players_leave(host, peer);
}

bool players_expel(Host *host, const PublicKey *key, GoodbyeReason reason, const char *text) {
    int seat = players_find(host, key);
    if (seat != NO_SEAT && player_is_connected(&host->players[seat])) {
        players_dismiss(host, host->players[seat].peer, reason, text);
    } else if (seat != NO_SEAT) {
        players_remove(host, seat);
    }
    return seat != NO_SEAT;
}

void players_expire(Host *host) {
    for (int seat = 0; seat < host->seat_top; seat++) {
        const Player *player = &host->players[seat];
        if (player->present && player->peer == NO_PEER &&
            host->now - player->dropped_at >= SQUAD_WAITS_SECONDS * SECOND) {
            players_remove(host, seat);
        }
    }
}
