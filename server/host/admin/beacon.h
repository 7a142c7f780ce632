// Answering those on the local network who ask what games there are. It never speaks first.
#pragma once

#include "protocol/codec/discovery.h"
#include "server/host/host.h"

enum {
    ANSWER_BURST = 8, // to one address
    ANSWERS_PER_SECOND = 4,
    ALL_ANSWERS_BURST = 128,
    ALL_ANSWERS_PER_SECOND = 128,
};

typedef struct BeaconDesc {
    Address game; // where the server listens. Only the network that has it is answered
    const char *name, *world;
    int max_players;
    bool has_password;
} BeaconDesc;

typedef struct Beacon Beacon;

// `port` is DISCOVERY_PORT, or zero to be given a free one. NULL on failure.
Beacon *beacon_open(const BeaconDesc *desc, uint16_t *port, Error *error);
void beacon_close(Beacon *beacon); // NULL is none

// Each tick. NULL is none.
void beacon_attend(Beacon *beacon, const Host *host, Micros now);
