#include "common/net/web/dial.h"

#include "common/net/websocket.h"

#include <string.h>

enum { // what socket_take gives when it has no message
    NOTHING = 0,
    OPENED = -1,
    CLOSED = -2,
};

// These are in dial.js. An empty address is the page's own server.
void socket_open(const char *address);
void socket_close(void);
void socket_send(const uint8_t *message, size_t size);
int socket_take(uint8_t *room, size_t capacity);

typedef struct Dial {
    Transport transport;
    Address server;
    PeerStatus status;
    Micros next_echo;
    uint8_t received[1 + NET_MAX_PACKET];
} Dial;

static bool dial_poll(Transport *self, Micros now, NetEvent *event) {
    Dial *dial = (Dial *)self;
    int size;
    while ((size = socket_take(dial->received, sizeof dial->received)) > 0) {
        dial->status.bytes_received += (uint64_t)size;
        if (dial->received[0] < NET_CHANNELS) {
            *event = (NetEvent){NET_RECEIVED, 0, dial->received[0],
                                .packet = {dial->received + 1, (size_t)size - 1}};
            return true;
        }
        dial->status.round_trip = now - (Micros)bytes_read_le(dial->received + 1, sizeof now);
    }
    dial->status.bytes_received += size == OPENED; // which shows that a server is there
    *event = (NetEvent){.kind = size == OPENED ? NET_CONNECTED : NET_DISCONNECTED};
    return size != NOTHING;
}

static void dial_send(Transport *self, int peer, int channel, Bytes packet) {
    (void)peer;
    uint8_t message[1 + NET_MAX_PACKET] = {(uint8_t)channel};
    memcpy(message + 1, packet.data, packet.size);
    socket_send(message, 1 + packet.size);
    ((Dial *)self)->status.bytes_sent += 1 + packet.size;
}

// A page cannot send a ping.
static void dial_flush(Transport *self, Micros now) {
    Dial *dial = (Dial *)self;
    if (now >= dial->next_echo) {
        uint8_t time[sizeof now];
        bytes_write_le(time, sizeof time, (uint64_t)now);
        dial_send(self, 0, WEBSOCKET_ECHO, (Bytes){time, sizeof time});
        dial->next_echo = now + SECOND;
    }
}

static void dial_close(Transport *self, int peer) {
    (void)self, (void)peer;
    socket_close();
}

static void dial_again(Transport *self, Micros now) {
    (void)now;
    Address server = ((Dial *)self)->server;
    socket_open(server.port ? address_text(server).text : "");
}

static void dial_aim(Transport *self, Address server) {
    ((Dial *)self)->server = server;
}

static PeerStatus dial_status(const Transport *self, int peer) {
    (void)peer;
    return ((const Dial *)self)->status;
}

static void dial_destroy(Transport *self) {
    socket_close();
    free(self);
}

Transport *dial_from_page(void) {
    static const TransportMethods METHODS = {.poll = dial_poll,
                                             .send = dial_send,
                                             .flush = dial_flush,
                                             .close = dial_close,
                                             .dial = dial_again,
                                             .status = dial_status,
                                             .destroy = dial_destroy,
                                             .aim = dial_aim};
    Dial *dial = ALLOC(Dial, 1);
    *dial = (Dial){{&METHODS, .max_peers = 1}, .status.max_packet = NET_MAX_PACKET};
    return &dial->transport;
}
