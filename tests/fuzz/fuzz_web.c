// What anyone may send to the page's port: the headers that Sortie reads itself, and then frames.
#include "common/net/sockets.h"
#include "common/net/websocket.h"
#include "server/host/site/request.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

typedef struct Line {
    int ends[2];
    int taken, released;
} Line;

static bool take(void *context, WebCaller *caller) {
    Line *line = context;
    *caller = (WebCaller){.socket = (uintptr_t)line->ends[0]};
    return line->taken++ == 0;
}

static void release(void *context, void *handle) {
    (void)handle;
    ((Line *)context)->released++;
}

static void read_as_header(Bytes input) {
    char *text = alloc_text_from(input);
    Proxies proxies = {0};
    Ip ip;
    WebSocketAccept accept;
    proxies_parse(text, &(Proxies){0}, &(Error){0});
    assert(proxies_parse("127.0.0.1, ::1", &proxies, &(Error){0}));
    if (proxies_find_caller(&proxies, text, &ip)) {
        AddressText written = ip_text(ip, 1);
        Ip again;
        assert(ip_parse_listening(written.text, &again, &(uint16_t){0}, &(Error){0}) &&
               memcmp(&ip, &again, sizeof ip) == 0);
        assert(ip_is_v4(ip) || address_number(ip_as_address(ip, 1)) >> 28 == 15 ||
               strcmp(written.text, "[::1]:1") == 0);
    }
    assert(!header_has(text, "gzip") || strcasestr(text, "gzip"));
    assert(!origin_is(text, "host:1") || strcasestr(text, "://host:1"));
    assert(!websocket_accept(text, &accept) || (strlen(text) == 24 && strlen(accept.text) == 28));
    free(text);
}

// Each piece arrives in a tick of its own. Whatever is received is sent back.
static void read_as_frames(Bytes input) {
    Line line = {0};
    assert(socketpair(AF_UNIX, SOCK_STREAM, 0, line.ends) == 0);
    Transport *transport = websocket_listen((WebDoor){take, release, &line}, 1);
    bool is_open = false;
    Micros now = SECOND;
    for (Bytes piece; next_packet(&input, &piece); now += 100 * MILLISECOND) {
        send(line.ends[1], piece.data, piece.size, MSG_DONTWAIT);
        for (NetEvent event; transport_poll(transport, now, &event);) {
            assert(is_open == (event.kind != NET_CONNECTED));
            assert(event.channel < NET_CHANNELS && event.packet.size <= NET_MAX_PACKET);
            is_open = event.kind != NET_DISCONNECTED;
            transport_send(transport, 0, event.channel, event.packet);
            if (event.channel == 1) {
                transport_admit(transport, 0);
            } else if (event.channel == 2) {
                transport_close(transport, 0);
                is_open = false;
            }
        }
        transport_flush(transport, now);
    }
    transport_destroy(transport);
    assert(line.released == (line.taken > 0));
    close(line.ends[0]);
    close(line.ends[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_as_header((Bytes){data, size});
    read_as_frames((Bytes){data, size});
    return 0;
}
