// The two datagrams by which games are found on a local network. Neither is encrypted, so an answer
// is only a hint of where to connect.
#pragma once

#include "common/base/alloc.h"

#include <stdbool.h>

enum {
    DISCOVERY_PORT = 27749,
    QUESTION_BYTES = 160, // which no answer passes
    MAX_GAME_NAME_BYTES = 63,
};

typedef struct Announcement {
    uint32_t token;  // from the question
    uint32_t server; // chosen at random, so that one with several addresses is listed once
    uint16_t version, port, players, max_players;
    bool has_password;
    char name[MAX_GAME_NAME_BYTES + 1], world[MAX_GAME_NAME_BYTES + 1]; // plain text
} Announcement;

// Each gives the part of `room` that it filled.
Bytes discovery_write_question(uint32_t token, uint8_t room[QUESTION_BYTES]);
Bytes discovery_write_answer(const Announcement *answer, uint8_t room[QUESTION_BYTES]);

// Each passes over whatever follows the fields that it knows.
bool discovery_read_question(Bytes datagram, uint32_t *token);
bool discovery_read_answer(Bytes datagram, Announcement *answer);
