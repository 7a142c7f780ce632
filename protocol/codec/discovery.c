#include "protocol/codec/discovery.h"

#include "common/base/text.h"

#include <assert.h>
#include <string.h>

#define ASKS "SORTIE?"
#define ANSWERS "SORTIE!"

// Where each field starts.
enum {
    TOKEN_AT = sizeof ASKS,
    SERVER_AT = TOKEN_AT + 4,
    VERSION_AT = SERVER_AT + 4,
    PORT_AT = VERSION_AT + 2,
    PLAYERS_AT = PORT_AT + 2,
    MAX_PLAYERS_AT = PLAYERS_AT + 2,
    FLAGS_AT = MAX_PLAYERS_AT + 2,
    NAMES_AT = FLAGS_AT + 1,
};

static_assert(NAMES_AT + 2 * (MAX_GAME_NAME_BYTES + 1) <= QUESTION_BYTES,
              "a forged question must not get its victim more bytes than it cost");

Bytes discovery_write_question(uint32_t token, uint8_t room[QUESTION_BYTES]) {
    memset(room, 0, QUESTION_BYTES);
    memcpy(room, ASKS, sizeof ASKS);
    bytes_write_le(room + TOKEN_AT, 4, token);
    return (Bytes){room, QUESTION_BYTES};
}

bool discovery_read_question(Bytes datagram, uint32_t *token) {
    bool ok = datagram.size >= QUESTION_BYTES && memcmp(datagram.data, ASKS, sizeof ASKS) == 0;
    *token = ok ? (uint32_t)bytes_read_le(datagram.data + TOKEN_AT, 4) : 0;
    return ok;
}

static uint8_t *write_name(uint8_t *to, const char *name) {
    size_t size = strlen(name) + 1;
    memcpy(to, name, size);
    return to + size;
}

Bytes discovery_write_answer(const Announcement *answer, uint8_t room[QUESTION_BYTES]) {
    memcpy(room, ANSWERS, sizeof ANSWERS);
    bytes_write_le(room + TOKEN_AT, 4, answer->token);
    bytes_write_le(room + SERVER_AT, 4, answer->server);
    bytes_write_le(room + VERSION_AT, 2, answer->version);
    bytes_write_le(room + PORT_AT, 2, answer->port);
    bytes_write_le(room + PLAYERS_AT, 2, answer->players);
    bytes_write_le(room + MAX_PLAYERS_AT, 2, answer->max_players);
    room[FLAGS_AT] = answer->has_password;
    const uint8_t *end = write_name(write_name(room + NAMES_AT, answer->name), answer->world);
    return (Bytes){room, (size_t)(end - room)};
}

static bool read_name(Bytes *rest, char name[MAX_GAME_NAME_BYTES + 1]) {
    const uint8_t *end = memchr(rest->data, 0, rest->size);
    size_t size = end ? (size_t)(end - rest->data) : 0;
    if (size == 0 || size > MAX_GAME_NAME_BYTES || !text_is_plain((const char *)rest->data, size)) {
        return false;
    }
    memcpy(name, rest->data, size + 1);
    *rest = bytes_after(*rest, size + 1);
    return true;
}

bool discovery_read_answer(Bytes datagram, Announcement *answer) {
    const uint8_t *bytes = datagram.data;
    if (datagram.size < NAMES_AT || memcmp(bytes, ANSWERS, sizeof ANSWERS) != 0) {
        return false;
    }
    *answer = (Announcement){.token = (uint32_t)bytes_read_le(bytes + TOKEN_AT, 4),
                             .server = (uint32_t)bytes_read_le(bytes + SERVER_AT, 4),
                             .version = (uint16_t)bytes_read_le(bytes + VERSION_AT, 2),
                             .port = (uint16_t)bytes_read_le(bytes + PORT_AT, 2),
                             .players = (uint16_t)bytes_read_le(bytes + PLAYERS_AT, 2),
                             .max_players = (uint16_t)bytes_read_le(bytes + MAX_PLAYERS_AT, 2),
                             .has_password = bytes[FLAGS_AT] & 1};
    Bytes rest = bytes_after(datagram, NAMES_AT);
    return answer->port != 0 && read_name(&rest, answer->name) && read_name(&rest, answer->world);
}
