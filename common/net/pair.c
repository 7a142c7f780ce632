#include "common/net/pair.h"

#include "common/net/faults.h"

typedef struct PairEnd {
    Transport transport;
    struct PairEnd *other; // NULL once it is destroyed
    int dialled;           // the client's count of its connections
    int connection;        // the one that this end knows of; zero for none
    DelayLine inbox;
    Parcel *delivered; // the last, which an event may still point into
} PairEnd;

static void post(PairEnd *to, int connection, NetEventKind kind, int channel, Bytes bytes) {
    if (to && connection != 0) {
        Parcel *parcel = delay_line_put(&to->inbox, 0, bytes);
        parcel->kind = (int)kind;
        parcel->channel = channel;
        parcel->connection = connection;
    }
}

// What is left of a connection that this end has closed is passed over.
static bool pair_poll(Transport *self, Micros now, NetEvent *event) {
    (void)now;
    PairEnd *end = (PairEnd *)self;
    const Parcel *parcel;
    do {
        free(end->delivered);
        parcel = end->delivered = delay_line_take(&end->inbox, 0);
    } while (parcel && parcel->kind != NET_CONNECTED && parcel->connection != end->connection);
    if (parcel) {
        *event =
            (NetEvent){(NetEventKind)parcel->kind, 0, parcel->channel,
                       .packet = {parcel->bytes, parcel->size}, .address = address_loopback(1)};
        end->connection = event->kind == NET_DISCONNECTED ? 0 : parcel->connection;
    }
    return parcel != NULL;
}

static void pair_send(Transport *self, int peer, int channel, Bytes packet) {
    (void)peer;
    const PairEnd *end = (PairEnd *)self;
    post(end->other, end->connection, NET_RECEIVED, channel, packet);
}

static void pair_close(Transport *self, int peer) {
    (void)peer;
    PairEnd *end = (PairEnd *)self;
    post(end->other, end->connection, NET_DISCONNECTED, 0, (Bytes){0});
    end->connection = 0;
}

static void pair_dial(Transport *self, Micros now) {
    (void)now;
    PairEnd *end = (PairEnd *)self;
    pair_close(self, 0);
    delay_line_clear(&end->inbox);
    end->connection = ++end->dialled;
    post(end, end->connection, end->other ? NET_CONNECTED : NET_DISCONNECTED, 0, (Bytes){0});
    post(end->other, end->connection, NET_CONNECTED, 0, (Bytes){0});
}

static PeerStatus pair_status(const Transport *self, int peer) {
    (void)self;
    (void)peer;
    return (PeerStatus){.max_packet = NET_MAX_PACKET};
}

static void pair_destroy(Transport *self) {
    PairEnd *end = (PairEnd *)self;
    if (end->other) {
        int last = end->dialled ? end->dialled : end->other->dialled;
        post(end->other, last, NET_DISCONNECTED, 0, (Bytes){0});
        end->other->other = NULL;
    }
    delay_line_clear(&end->inbox);
    FREE_ALL(end->delivered, end);
}

void transport_pair(Transport **server, Transport **client) {
    static const TransportMethods METHODS = {.poll = pair_poll,
                                             .send = pair_send,
                                             .close = pair_close,
                                             .dial = pair_dial,
                                             .status = pair_status,
                                             .destroy = pair_destroy};
    PairEnd *first = ALLOC(PairEnd, 1);
    PairEnd *second = ALLOC(PairEnd, 1);
    *first = (PairEnd){{&METHODS, .max_peers = 1}, .other = second};
    *second = (PairEnd){{&METHODS, .max_peers = 1}, .other = first};
    *server = &first->transport;
    *client = &second->transport;
}
