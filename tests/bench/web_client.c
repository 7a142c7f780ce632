#include "tests/bench/web_client.h"

#include "common/net/faults.h"
#include "common/net/sockets.h"
#include "common/net/websocket.h"
#include "tests/support/check.h"

#include <wslay/wslay.h>

typedef struct WebClient {
    Transport transport;
    Address server;
    int socket;
    wslay_event_context_ptr frames;
    bool is_new, has_read;
    DelayLine inbox;
    Parcel *delivered;
    Buffer unsent;
} WebClient;

static ssize_t on_read(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags,
                       void *client) {
    (void)flags;
    wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
    return recv(((WebClient *)client)->socket, bytes, size, MSG_DONTWAIT);
}

static ssize_t on_write(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size,
                        int flags, void *client) {
    (void)frames, (void)flags;
    buffer_append(&((WebClient *)client)->unsent, bytes, size);
    return (ssize_t)size;
}

static int on_mask(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, void *client) {
    (void)frames, (void)client;
    memset(bytes, 0x5a, size);
    return 0;
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *client) {
    (void)frames;
    if (message->opcode == WSLAY_BINARY_FRAME) {
        delay_line_put(&((WebClient *)client)->inbox, 0,
                       (Bytes){message->msg + 1, message->msg_length - 1})
            ->channel = message->msg[0];
    }
}

static bool client_poll(Transport *self, Micros now, NetEvent *event) {
    (void)now;
    WebClient *client = (WebClient *)self;
    if (client->is_new) {
        client->is_new = false;
        *event = (NetEvent){NET_CONNECTED};
        return true;
    }
    assert_true(client->has_read || wslay_event_recv(client->frames) == 0);
    free(client->delivered);
    const Parcel *parcel = client->delivered = delay_line_take(&client->inbox, 0);
    if (parcel) {
        *event = (NetEvent){NET_RECEIVED, 0, parcel->channel, {parcel->bytes, parcel->size}};
    }
    return client->has_read = parcel != NULL;
}

static void client_send(Transport *self, int peer, int channel, Bytes packet) {
    (void)peer;
    uint8_t message[1 + NET_MAX_PACKET] = {(uint8_t)channel};
    memcpy(message + 1, packet.data, packet.size);
    wslay_event_queue_msg(((WebClient *)self)->frames,
                          &(struct wslay_event_msg){WSLAY_BINARY_FRAME, message, 1 + packet.size});
}

static void client_flush(Transport *self, Micros now) {
    (void)now;
    WebClient *client = (WebClient *)self;
    wslay_event_send(client->frames);
    if (client->unsent.size > 0) {
        assert_int_equal(send(client->socket, client->unsent.bytes, client->unsent.size, 0),
                         client->unsent.size);
    }
    client->unsent.size = 0;
}

static void client_dial(Transport *self, Micros now) {
    (void)now;
    static const char REQUEST[] = "GET /" WEBSOCKET_PATH " HTTP/1.1\r\nHost: bench\r\n"
                                  "Upgrade: websocket\r\nConnection: Upgrade\r\n"
                                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                                  "Sec-WebSocket-Version: 13\r\n\r\n";
    WebClient *client = (WebClient *)self;
    struct sockaddr_in place = {AF_INET, htons(client->server.port), {client->server.host}};
    char answer[512] = "";
    assert_true(connect(client->socket, (struct sockaddr *)&place, sizeof place) == 0 &&
                send(client->socket, REQUEST, strlen(REQUEST), 0) > 0 &&
                recv(client->socket, answer, sizeof answer - 1, 0) > 0);
    CHECK_TEXT_HAS(answer, " 101 ");
    client->is_new = true;
}

static PeerStatus client_status(const Transport *self, int peer) {
    (void)self, (void)peer;
    return (PeerStatus){.max_packet = NET_MAX_PACKET, .bytes_received = 1};
}

static void client_close(Transport *self, int peer) {
    (void)self, (void)peer;
    fail_msg("a browser was dropped");
}

Transport *web_client(Address server) {
    static const TransportMethods METHODS = {client_poll,         client_send,
                                             client_flush,        client_close,
                                             .dial = client_dial, .status = client_status};
    static const struct wslay_event_callbacks CALLBACKS = {on_read, on_write, on_mask,
                                                           .on_msg_recv_callback = on_message};
    WebClient *client = ALLOC(WebClient, 1);
    *client = (WebClient){{&METHODS, 1}, server, socket(AF_INET, SOCK_STREAM, 0)};
    setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    assert_int_equal(wslay_event_context_client_init(&client->frames, &CALLBACKS, client), 0);
    return &client->transport;
}
