#include "common/net/websocket.h"

#include "common/base/scalar.h"
#include "common/net/faults.h"
#include "common/net/rate.h"
#include "common/net/sockets.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>
#include <wslay/wslay.h>

#define PING_INTERVAL (200 * MILLISECOND)
#define CLOSING_TIME (2 * SECOND)
#define FRAME_RATE RATE_PER_SECOND(1200, 400) // twice what the host allows of messages

enum {
    BACKLOG_WORTH_A_PING = 2048, // a download is paced by what has been delivered
    PING_BYTES = 8,
};

// Zeroed is free.
typedef struct WebPeer {
    struct WebSockets *all;
    wslay_event_context_ptr frames;
    WebCaller caller;
    AddressText address;
    bool is_admitted, is_closing, is_broken;
    Micros since; // it came, or began to close
    Bucket allowance;
    Bytes unread; // while it is being read
    Buffer unsent;

    bool awaits_pong;
    Micros pinged_at, round_trip, least_round_trip;
    int backlog, backlog_at_ping;
} WebPeer;

typedef struct WebSockets {
    Transport transport;
    WebDoor door;
    WebPeer *peers;
    bool *is_announced; // by peer: the layer above knows of it
    int top;            // no peer from here on has been used
    int reading;        // the next peer to be read in this poll
    Micros now;
    DelayLine inbox;
    Parcel *delivered; // the last, which an event may still point into
    char *notice;
    uint64_t bytes_received, bytes_sent;
} WebSockets;

static void post(const WebPeer *peer, NetEventKind kind, int channel, Bytes packet) {
    Parcel *parcel = delay_line_put(&peer->all->inbox, 0, packet);
    parcel->kind = (int)kind;
    parcel->channel = channel;
    parcel->connection = (int)(peer - peer->all->peers);
}

static void drop(WebPeer *peer) {
    post(peer, NET_DISCONNECTED, 0, (Bytes){0});
    peer->all->door.release(peer->all->door.context, peer->caller.handle);
    wslay_event_context_free(peer->frames);
    buffer_free(&peer->unsent);
    *peer = (WebPeer){0};
}

static void queue_message(WebPeer *peer, uint8_t opcode, Bytes bytes) {
    wslay_event_queue_msg(peer->frames, &(struct wslay_event_msg){opcode, bytes.data, bytes.size});
    wslay_event_send(peer->frames); // at once, or a ping would go ahead of it
}

static ssize_t on_write(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size,
                        int flags, void *peer) {
    (void)frames, (void)flags;
    buffer_append(&((WebPeer *)peer)->unsent, bytes, size);
    return (ssize_t)size;
}

static ssize_t on_read(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags,
                       void *context) {
    (void)flags;
    WebPeer *peer = context;
    size = size < peer->unread.size ? size : peer->unread.size;
    if (size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, peer->unread.data, size);
    peer->unread = bytes_after(peer->unread, size);
    return (ssize_t)size;
}

static void on_frame(wslay_event_context_ptr frames,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *context) {
    (void)frames, (void)frame;
    WebPeer *peer = context;
    peer->is_broken |= !bucket_take(&peer->allowance, FRAME_RATE, peer->all->now);
}

static void take_pong(WebPeer *peer, Bytes pong) {
    if (peer->awaits_pong && pong.size == PING_BYTES &&
        bytes_read_le(pong.data, PING_BYTES) == (uint64_t)peer->pinged_at) {
        peer->awaits_pong = false;
        peer->backlog -= peer->backlog_at_ping;
        peer->round_trip = peer->all->now - peer->pinged_at;
        if (peer->least_round_trip == 0 || peer->round_trip < peer->least_round_trip) {
            peer->least_round_trip = peer->round_trip;
        }
    }
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *context) {
    (void)frames;
    WebPeer *peer = context;
    Bytes bytes = {message->msg, message->msg_length};
    if (message->opcode == WSLAY_PING || peer->is_broken) { // wslay answers it
        return;
    }
    if (message->opcode == WSLAY_PONG) {
        take_pong(peer, bytes);
    } else if (message->opcode != WSLAY_BINARY_FRAME || bytes.size == 0 ||
               bytes.data[0] > WEBSOCKET_ECHO) {
        peer->is_broken = true;
    } else if (bytes.data[0] == WEBSOCKET_ECHO) {
        queue_message(peer, WSLAY_BINARY_FRAME, bytes);
    } else {
        post(peer, NET_RECEIVED, bytes.data[0], bytes_after(bytes, 1));
    }
}

// False once the connection is of no more use.
static bool write_peer(WebPeer *peer) {
    Buffer *unsent = &peer->unsent;
    wslay_event_send(peer->frames);
    if (unsent->size == 0) {
        return true;
    }
    int sent = (int)send((ENetSocket)peer->caller.socket, (const char *)unsent->bytes,
                         (uint16_t)int_min((int)unsent->size, UINT16_MAX), MSG_NOSIGNAL);
    if (sent < 0) {
        return sockets_take_error() == EAGAIN;
    }
    peer->all->bytes_sent += (uint64_t)sent;
    unsent->size -= (size_t)sent;
    memmove(unsent->bytes, unsent->bytes + sent, unsent->size);
    return true;
}

// Likewise.
static bool read_peer(WebPeer *peer) {
    uint8_t room[WEBSOCKET_MOST_READ];
    int size = (int)recv((ENetSocket)peer->caller.socket, (char *)room, sizeof room, 0);
    if (size <= 0) {
        return size < 0 && sockets_take_error() == EAGAIN;
    }
    peer->all->bytes_received += (uint64_t)size;
    peer->unread = (Bytes){room, (size_t)size};
    bool ok = wslay_event_recv(peer->frames) == 0 && wslay_event_want_read(peer->frames) &&
              !peer->is_broken;
    peer->unread = (Bytes){0};
    if (!ok) {
        write_peer(peer); // wslay's last word
    }
    return ok;
}

static bool has_expired(const WebPeer *peer, Micros now) {
    return peer->is_closing     ? now - peer->since > CLOSING_TIME
           : !peer->is_admitted ? now - peer->since > NET_ADMISSION_TIME
                                : peer->awaits_pong && now - peer->pinged_at > NET_TIMEOUT;
}

// With no place free, it is that of whoever has gone longest without being admitted.
static WebPeer *make_room(WebSockets *all) {
    WebPeer *oldest = NULL;
    for (WebPeer *peer = all->peers; peer < all->peers + all->transport.max_peers; peer++) {
        if (!peer->frames) {
            return peer;
        }
        oldest = !peer->is_admitted && (!oldest || peer->since < oldest->since) ? peer : oldest;
    }
    if (oldest) {
        drop(oldest);
    }
    return oldest;
}

static void let_in(WebSockets *all, WebCaller caller) {
    static const struct wslay_event_callbacks CALLBACKS = {on_read, on_write,
                                                           .on_frame_recv_start_callback = on_frame,
                                                           .on_msg_recv_callback = on_message};
    WebPeer *peer = make_room(all);
    if (!peer || wslay_event_context_server_init(&peer->frames, &CALLBACKS, peer) != 0) {
        all->door.release(all->door.context, caller.handle);
        return;
    }
    *peer =
        (WebPeer){all, peer->frames, caller, ip_text(caller.ip, caller.port), .since = all->now};
    all->top = int_max(all->top, (int)(peer - all->peers) + 1);
    wslay_event_config_set_max_recv_msg_length(peer->frames, 1 + NET_MAX_PACKET);
    enet_socket_set_option((ENetSocket)caller.socket, ENET_SOCKOPT_NONBLOCK, 1);
    if (all->notice[0]) {
        queue_message(peer, WSLAY_TEXT_FRAME, text_bytes(all->notice));
    }
    post(peer, NET_CONNECTED, 0, (Bytes){0});
}

// What is left of a connection that the layer above has closed is passed over.
static bool deliver(WebSockets *all, NetEvent *event) {
    const Parcel *parcel;
    do {
        free(all->delivered);
        parcel = all->delivered = delay_line_take(&all->inbox, 0);
    } while (parcel && parcel->kind != NET_CONNECTED && !all->is_announced[parcel->connection]);
    if (parcel) {
        const WebCaller *caller = &all->peers[parcel->connection].caller;
        *event = (NetEvent){(NetEventKind)parcel->kind, parcel->connection, parcel->channel,
                            .packet = {parcel->bytes, parcel->size}};
        if (event->kind == NET_CONNECTED) {
            event->address = ip_as_address(caller->ip, caller->port);
        }
        all->is_announced[event->peer] = event->kind != NET_DISCONNECTED;
    }
    return parcel != NULL;
}

static bool web_poll(Transport *self, Micros now, NetEvent *event) {
    WebSockets *all = (WebSockets *)self;
    all->now = now;
    while (!deliver(all, event)) {
        WebCaller caller;
        if (all->reading < all->top) {
            WebPeer *peer = &all->peers[all->reading++];
            if (peer->frames && (!read_peer(peer) || has_expired(peer, now))) {
                drop(peer);
            }
        } else if (all->door.take(all->door.context, &caller)) {
            let_in(all, caller);
        } else {
            all->reading = 0;
            return false;
        }
    }
    return true;
}

static bool is_behind(const WebPeer *peer, Micros now) {
    return peer->awaits_pong && now - peer->pinged_at > peer->least_round_trip + WEBSOCKET_STALE;
}

static void web_send(Transport *self, int number, int channel, Bytes packet) {
    WebSockets *all = (WebSockets *)self;
    WebPeer *peer = &all->peers[number];
    bool is_reliable = channel != NET_UNRELIABLE_CHANNEL;
    if (!peer->frames || peer->is_closing || (!is_reliable && is_behind(peer, all->now))) {
        return;
    }
    uint8_t message[1 + NET_MAX_PACKET];
    message[0] = (uint8_t)channel;
    memcpy(message + 1, packet.data, packet.size);
    queue_message(peer, WSLAY_BINARY_FRAME, (Bytes){message, 1 + packet.size});
    peer->backlog += is_reliable ? (int)packet.size : 0;
}

static void ping_if_due(WebPeer *peer, Micros now) {
    if (!peer->awaits_pong &&
        (now - peer->pinged_at >= PING_INTERVAL || peer->backlog > BACKLOG_WORTH_A_PING)) {
        uint8_t ping[PING_BYTES];
        bytes_write_le(ping, PING_BYTES, (uint64_t)now);
        queue_message(peer, WSLAY_PING, (Bytes){ping, PING_BYTES});
        peer->awaits_pong = true;
        peer->pinged_at = now;
        peer->backlog_at_ping = peer->backlog;
    }
}

static void web_flush(Transport *self, Micros now) {
    WebSockets *all = (WebSockets *)self;
    for (WebPeer *peer = all->peers; peer < all->peers + all->top; peer++) {
        if (!peer->frames) {
            continue;
        }
        ping_if_due(peer, now);
        if (!write_peer(peer) || int_max(peer->backlog, (int)peer->unsent.size) > NET_MAX_BACKLOG) {
            drop(peer);
        }
    }
}

// It waits for the other's farewell, since closing a socket that is still written to discards
// whatever that other has yet to read.
static void web_close(Transport *self, int number) {
    WebSockets *all = (WebSockets *)self;
    WebPeer *peer = &all->peers[number];
    all->is_announced[number] = false;
    if (peer->frames && !peer->is_closing) {
        wslay_event_queue_close(peer->frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
        peer->is_closing = true;
        peer->is_admitted = false;
        peer->since = all->now;
    }
}

static void web_admit(Transport *self, int number) {
    WebPeer *peer = &((WebSockets *)self)->peers[number];
    peer->is_admitted = peer->frames && !peer->is_closing;
}

static PeerStatus web_status(const Transport *self, int number) {
    const WebSockets *all = (const WebSockets *)self;
    const WebPeer *peer = &all->peers[number];
    return (PeerStatus){NET_MAX_PACKET,      peer->backlog,   peer->round_trip,
                        all->bytes_received, all->bytes_sent, .address = peer->address.text};
}

static void web_destroy(Transport *self) {
    WebSockets *all = (WebSockets *)self;
    for (WebPeer *peer = all->peers; peer < all->peers + all->top; peer++) {
        if (peer->frames) {
            drop(peer);
        }
    }
    delay_line_clear(&all->inbox);
    FREE_ALL(all->delivered, all->notice, all->is_announced, all->peers, all);
}

Transport *websocket_listen(WebDoor door, int max_peers) {
    static const TransportMethods METHODS = {.poll = web_poll,
                                             .send = web_send,
                                             .flush = web_flush,
                                             .close = web_close,
                                             .admit = web_admit,
                                             .status = web_status,
                                             .destroy = web_destroy};
    WebSockets *all = ALLOC(WebSockets, 1);
    *all = (WebSockets){{&METHODS, .max_peers = max_peers},
                        door,
                        ALLOC(WebPeer, max_peers),
                        ALLOC(bool, max_peers),
                        .notice = alloc_text("")};
    return &all->transport;
}

void websocket_post_notice(Transport *transport, const char *text) {
    WebSockets *all = (WebSockets *)transport;
    if (strcmp(text, all->notice) == 0) {
        return;
    }
    free(all->notice);
    all->notice = alloc_text(text);
    for (WebPeer *peer = all->peers; peer < all->peers + all->top; peer++) {
        if (peer->frames) {
            queue_message(peer, WSLAY_TEXT_FRAME, text_bytes(text));
        }
    }
}
