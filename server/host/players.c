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
        host_apply(host, (Input){INPUT_SOLDIER, seat, .number = soldier->weapon,
                                 .amount = (uint32_t)soldier->wounds, .at = soldier->at});
    }
    host_apply(host, (Input){INPUT_STANCE, seat, .number = squad->shape,
                             .amount = squad->holding_fire, .at = squad->facing});
    host_apply(host, (Input){INPUT_HOME, seat, .at = squad->at});
}

// One whose map is no longer in the world starts afresh, with what they carried.
static void join_world(Host *host, uint32_t seat, const Newcomer *who) {
    uint32_t account = who->account;
    const SavedPlayer *saved = saved_find(&host->roster.saved, account);
    int map = saved ? atlas_find_map(host->atlas, saved->map) : NO_MAP;
    bool resumes = map != NO_MAP && strcmp(host->atlas->maps[map].name, saved->map) == 0;
    host_apply(host, (Input){INPUT_JOIN, seat, .number = account, .amount = who->is_spectator,
                             .name = resumes ? saved->map : ""});
    if (resumes) {
        restore_squad(host, seat, &saved->squad);
    }
    for (int i = 0; saved && i < saved->inventory.count; i++) {
        const Stock *stock = &saved->inventory.stocks[i];
        host_apply(
            host, (Input){INPUT_ITEM, seat, .amount = (uint32_t)stock->count, .name = stock->item});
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
    if (!returning) {
        player->orders = player->chats = player->rejections = (Bucket){0};
        join_world(host, (uint32_t)seat, who);
    }
    player->account = who->account;
    player->is_spectator = who->is_spectator;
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
    if (reason != GOODBYE_SHUTDOWN) {
        host_log_limited(host, "sent %s away: %s", address_text(host->links[peer].address).text,
                         text);
    }
    players_leave(host, peer);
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
