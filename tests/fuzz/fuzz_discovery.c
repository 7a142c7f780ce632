// What anyone on the local network may send, and what anyone may put in a link.
#include "common/base/text.h"
#include "common/net/invitation.h"
#include "protocol/codec/discovery.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <string.h>

static void read_as_answer(Bytes datagram) {
    Announcement answer;
    Announcement again;
    uint8_t room[QUESTION_BYTES];
    if (discovery_read_answer(datagram, &answer)) {
        Bytes written = discovery_write_answer(&answer, room);
        assert(written.size <= datagram.size && discovery_read_answer(written, &again));
        assert(text_is_plain(answer.name, strlen(answer.name)) &&
               strcmp(answer.name, again.name) == 0);
        assert(text_is_plain(answer.world, strlen(answer.world)) &&
               strcmp(answer.world, again.world) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes input = {data, size};
    assert(!discovery_read_question(input, &(uint32_t){0}) || size >= QUESTION_BYTES);
    read_as_answer(input);

    char *text = alloc_text_from(input);
    Destination to = {.endpoint = {"usual", 1}};
    if (destination_parse(text, &to, &(Error){0})) {
        assert(to.endpoint.host[0] && !strpbrk(to.endpoint.host, " \n:") && to.endpoint.port >= 1 &&
               to.endpoint.port <= UINT16_MAX);
    }
    free(text);
    return 0;
}
