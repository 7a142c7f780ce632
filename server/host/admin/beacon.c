#include "server/host/admin/beacon.h"

#include "common/base/text.h"
#include "common/net/address.h"
#include "common/net/datagram.h"
#include "common/net/rate.h"

#define NEWS_LASTS SECOND // of which networks there are

enum {
    QUESTIONS_A_TICK = 64 // the rest of a flood is left to overflow
};

// A broadcast reaches only a socket that is bound to every address, but the answer must come from
// the game's.
struct Beacon {
    Datagrams *ear, *mouth;
    Address game;
    Announcement answer;
    Networks networks;
    Micros networks_until;
    Bucket all;
    AddressBuckets each;
};

Beacon *beacon_open(const BeaconDesc *desc, uint16_t *port, Error *error) {
    Beacon *beacon = ALLOC(Beacon, 1);
    beacon->game = desc->game;
    beacon->answer = (Announcement){.server = random_word(),
                                    .version = PROTOCOL_VERSION,
                                    .port = desc->game.port,
                                    .max_players = (uint16_t)desc->max_players,
                                    .has_password = desc->has_password};
    TEXT_COPY(beacon->answer.name, desc->name);
    TEXT_COPY(beacon->answer.world, desc->world);
    text_make_plain(beacon->answer.name);
    text_make_plain(beacon->answer.world);
    Address ear = {address_is_loopback(desc->game) ? desc->game.host : 0, *port};
    if (!(beacon->ear = datagrams_open(&ear, DATAGRAMS_SHARED, error)) ||
        (ear.host != desc->game.host &&
         !(beacon->mouth =
               datagrams_open(&(Address){desc->game.host, 0}, DATAGRAMS_PLAIN, error)))) {
        error_prepend(error, "cannot announce the game");
        beacon_close(beacon);
        return NULL;
    }
    *port = ear.port;
    return beacon;
}

void beacon_close(Beacon *beacon) {
    if (beacon) {
        datagrams_close(beacon->ear);
        datagrams_close(beacon->mouth);
        free(beacon);
    }
}

static bool is_neighbour(Beacon *beacon, Address asker, Micros now) {
    if (now >= beacon->networks_until) {
        beacon->networks = networks_list();
        beacon->networks_until = now + NEWS_LASTS;
    }
    for (int i = 0; i < beacon->networks.count; i++) {
        const LocalNetwork *network = &beacon->networks.all[i];
        if (network_has(network, asker) &&
            (beacon->game.host == 0 || network_has(network, beacon->game))) {
            return true;
        }
    }
    return false;
}

static bool may_answer(Beacon *beacon, Address asker, Micros now) {
    return is_neighbour(beacon, asker, now) &&
           bucket_take(bucket_of_address(&beacon->each, asker),
                       RATE_PER_SECOND(ANSWER_BURST, ANSWERS_PER_SECOND), now) &&
           bucket_take(&beacon->all, RATE_PER_SECOND(ALL_ANSWERS_BURST, ALL_ANSWERS_PER_SECOND),
                       now);
}

void beacon_attend(Beacon *beacon, const Host *host, Micros now) {
    Address asker;
    Bytes question;
    int players = -1;
    for (int i = 0;
         beacon && i < QUESTIONS_A_TICK && datagrams_receive(beacon->ear, &asker, &question); i++) {
        if (discovery_read_question(question, &beacon->answer.token) &&
            may_answer(beacon, asker, now)) {
            uint8_t room[QUESTION_BYTES];
            players = players < 0 ? host_figures(host).players : players;
            beacon->answer.players = (uint16_t)players;
            datagrams_send(beacon->mouth ? beacon->mouth : beacon->ear, asker,
                           discovery_write_answer(&beacon->answer, room));
        }
    }
}
