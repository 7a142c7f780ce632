#include "server/host/players/seats.h"

#include "common/base/text.h"

Seats seats_make(int capacity) {
    return (Seats){ALLOC(Player, capacity), .capacity = capacity};
}

void seats_free(Seats *seats) {
    free(seats->players);
}

int seats_find(const Seats *seats, const PublicKey *key) {
    for (int seat = 0; seat < seats->top; seat++) {
        if (seats->players[seat].present && key_equal(&seats->players[seat].key, key)) {
            return seat;
        }
    }
    return NO_SEAT;
}

int seats_first_free(const Seats *seats) {
    for (int seat = 0; seat < seats->capacity; seat++) {
        if (seat == seats->top || !seats->players[seat].present) {
            return seat;
        }
    }
    return NO_SEAT;
}

void seats_take(Seats *seats, int seat, int peer, const Link *link, const Newcomer *who) {
    Player *player = &seats->players[seat];
    *player = (Player){.present = true,
                       .is_spectator = who->is_spectator,
                       .peer = peer,
                       .account = who->account,
                       .key = link->key,
                       .address = link->address,
                       .whence = link->whence};
    TEXT_COPY(player->name, who->name);
    TEXT_COPY(player->language, who->language);
    TEXT_COPY(player->team, who->team ? who->team : "");
    seats->top = int_max(seats->top, seat + 1);
}

void seats_note_team(Seats *seats, int seat, const char *team) {
    TEXT_COPY(seats->players[seat].team, team);
}

void seats_on_drop(Seats *seats, int seat, Micros now) {
    seats->players[seat].peer = NO_PEER;
    seats->players[seat].dropped_at = now;
}

void seats_vacate(Seats *seats, int seat) {
    seats->players[seat].present = false;
}
