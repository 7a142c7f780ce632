#include "server/host/players.h"

#include "common/base/text.h"
#include "server/host/feed.h"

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

bool players_seat(Host *host, int peer, int seat, const char *name) {
    Player *player = &host->players[seat];
    Link *link = &host->links[peer];
    bool returning = player->present;
    if (!returning && !host_add_input(host, (Input){.kind = INPUT_JOIN, .squad = (uint32_t)seat})) {
        return false;
    }
    if (player_is_connected(player)) {
        take_over(host, player);
    }
    if (!returning) {
        player->orders = player->chats = player->rejections = (Bucket){0};
    }
    player->present = true;
    player->key = link->key;
    player->peer = peer;
    player->address = link->address;
    TEXT_COPY(player->name, name);
    link->seat = seat;
    host->seat_top = int_max(host->seat_top, seat + 1);
    transport_admit(host->transport, peer);
    feed_start(host, seat);
    host_log_limited(host, "%s %s from %s as squad %d, key %s", name,
                     returning ? "is back" : "joined", address_text(link->address).text, seat,
                     key_text(&link->key).text);
    return true;
}

void players_remove(Host *host, int seat) {
    host_add_input(host, (Input){.kind = INPUT_LEAVE, .squad = (uint32_t)seat});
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
