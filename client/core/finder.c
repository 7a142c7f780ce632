#include "client/core/finder.h"

#include "common/net/address.h"
#include "common/net/datagram.h"
#include "common/net/keys.h"

enum {
    ANSWERS_AT_ONCE = 4 * MAX_FOUND_GAMES
};

struct Finder {
    Datagrams *socket;
    Address only; // with port 0 for none
    uint32_t token;
    bool has_asked;
    Micros asked_at;
    FoundGames games;
};

Finder *finder_open(const Address *only, Error *error) {
    Address own = only && address_is_loopback(*only) ? address_loopback(0) : (Address){0};
    Datagrams *socket =
        datagrams_open(&own, only ? DATAGRAMS_PLAIN : DATAGRAMS_BROADCASTING, error);
    if (!socket) {
        return NULL;
    }
    Finder *finder = ALLOC(Finder, 1);
    *finder = (Finder){socket, .only = only ? *only : (Address){0}};
    return finder;
}

void finder_close(Finder *finder) {
    if (finder) {
        datagrams_close(finder->socket);
        free(finder);
    }
}

// 255.255.255.255 would go out on one network only.
static void ask(Finder *finder, Micros now) {
    uint8_t room[QUESTION_BYTES];
    finder->token = random_word();
    finder->has_asked = true;
    finder->asked_at = now;
    Bytes question = discovery_write_question(finder->token, room);
    if (finder->only.port) {
        datagrams_send(finder->socket, finder->only, question);
        return;
    }
    Networks networks = networks_list();
    for (const LocalNetwork *network = networks.all; network < networks.all + networks.count;
         network++) {
        if (network->can_broadcast) {
            datagrams_send(finder->socket,
                           (Address){network->host | ~network->mask, DISCOVERY_PORT}, question);
        }
    }
    datagrams_send(finder->socket, address_loopback(DISCOVERY_PORT), question);
}

// A game keeps the address that it was first heard from, for as long as that answers.
static void note(FoundGames *games, const FoundGame *heard) {
    FoundGame *game = games->all;
    while (game < games->all + games->count && game->about.server != heard->about.server) {
        game++;
    }
    if (game == games->all + games->count) {
        if (games->count < MAX_FOUND_GAMES) {
            games->all[games->count++] = *heard;
        }
    } else if (game->address.host == heard->address.host) {
        Micros ping = game->ping < heard->ping ? game->ping : heard->ping;
        *game = *heard;
        game->ping = ping;
    }
}

static void forget_the_silent(FoundGames *games, Micros now) {
    int kept = 0;
    for (int i = 0; i < games->count; i++) {
        if (now - games->all[i].heard_at < FORGET_AFTER) {
            games->all[kept++] = games->all[i];
        }
    }
    games->count = kept;
}

const FoundGames *finder_update(Finder *finder, Micros now) {
    FoundGame heard = {.ping = now - finder->asked_at, .heard_at = now};
    Bytes datagram;
    for (int i = 0;
         i < ANSWERS_AT_ONCE && datagrams_receive(finder->socket, &heard.address, &datagram); i++) {
        if (finder->has_asked && discovery_read_answer(datagram, &heard.about) &&
            heard.about.token == finder->token) {
            heard.address.port = heard.about.port;
            note(&finder->games, &heard);
        }
    }
    forget_the_silent(&finder->games, now);
    if (!finder->has_asked || now - finder->asked_at >= ASK_EVERY) {
        ask(finder, now);
    }
    return &finder->games;
}
