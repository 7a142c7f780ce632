// Connections that carry packets on three channels. The real network, the in-memory one and the
// secure channel all offer this, so the code above cannot tell which it has. Time is passed in.
#pragma once

#include "common/base/alloc.h"
#include "common/net/address.h"
#include "common/net/keys.h"
#include "common/os/clock.h"

enum {
    NET_CHANNELS = 3,
    NET_UNRELIABLE_CHANNEL = 1,  // the others deliver everything, in order
    NET_MAX_PACKET = 1150,       // fits one datagram on any likely path
    NET_MAX_BACKLOG = 512 << 10, // a peer that leaves this many bytes undelivered is dropped
};

#define NET_TIMEOUT (10 * SECOND)       // a silent peer is dropped after this
#define NET_ADMISSION_TIME (8 * SECOND) // and so is one that the server has not admitted

typedef enum NetEventKind {
    NET_CONNECTED,
    NET_RECEIVED,
    NET_DISCONNECTED, // or, for a client, failed to connect
} NetEventKind;

typedef struct NetEvent {
    NetEventKind kind;
    int peer; // from 0 to max_peers - 1; for a client, always 0
    int channel;
    Bytes packet;     // good until the next poll
    Address address;  // when connected
    PublicKey key;    // when connected securely
    Digest handshake; // likewise: its hash, which only the two ends of this connection share
    uint64_t serial;  // likewise: connections are numbered in the order that they were begun
} NetEvent;

typedef struct PeerStatus {
    int max_packet; // the largest that goes in one datagram to this peer
    int backlog;    // reliable bytes not yet acknowledged
    Micros round_trip;
    uint64_t bytes_received, bytes_sent; // by the whole transport, headers included
    uint64_t sends_failed;               // likewise
    float loss;          // the share of its unreliable packets that lately did not arrive
    const char *address; // for people to read, where its Address may be only a stand-in; or NULL
} PeerStatus;

typedef struct PacketRoom {
    uint8_t bytes[NET_MAX_PACKET];
} PacketRoom;

typedef struct Transport Transport;
typedef struct SendQueue SendQueue;

typedef struct TransportMethods {
    // Gives the next event. Call it until it returns false.
    bool (*poll)(Transport *self, Micros now, NetEvent *event);
    // Copies the packet. Does nothing if the peer has gone.
    void (*send)(Transport *self, int peer, int channel, Bytes packet);
    // Puts what has been sent on the wire. May be NULL.
    void (*flush)(Transport *self, Micros now);
    // Ends a connection once what was sent has been delivered. No more events come from it.
    void (*close)(Transport *self, int peer);
    // For a server: lets the peer stay. Until then its place may be given to a newcomer. May be
    // NULL.
    void (*admit)(Transport *self, int peer);
    // For a client: drops any connection without a word, and starts a new one.
    void (*dial)(Transport *self, Micros now);
    PeerStatus (*status)(const Transport *self, int peer);
    void (*destroy)(Transport *self);
    // For a client: changes which server it dials; port 0 is the first again. May be NULL.
    void (*aim)(Transport *self, Address server);
    // For send_queue.h: sends, and changes nothing but the queue and that peer. May be NULL.
    void (*send_by)(Transport *self, SendQueue *queue, int peer, int channel, Bytes packet);
    // As poll, for the small unreliable packets that come through an inlet instead, and may come
    // late or twice. Each inlet has peers of its own, and polling it changes nothing else, so
    // threads may take one each. The packet may be put in `room`.
    bool (*poll_inlet)(Transport *self, int inlet, NetEvent *event, PacketRoom *room);
} TransportMethods;

struct Transport {
    const TransportMethods *methods;
    int max_peers;
    int inlet_count;
};

static inline bool transport_poll(Transport *transport, Micros now, NetEvent *event) {
    return transport->methods->poll(transport, now, event);
}

static inline bool transport_poll_inlet(Transport *transport, int inlet, NetEvent *event,
                                        PacketRoom *room) {
    return transport->methods->poll_inlet(transport, inlet, event, room);
}

static inline void transport_send(Transport *transport, int peer, int channel, Bytes packet) {
    transport->methods->send(transport, peer, channel, packet);
}

static inline void transport_flush(Transport *transport, Micros now) {
    if (transport->methods->flush) {
        transport->methods->flush(transport, now);
    }
}

static inline void transport_close(Transport *transport, int peer) {
    transport->methods->close(transport, peer);
}

static inline void transport_admit(Transport *transport, int peer) {
    if (transport->methods->admit) {
        transport->methods->admit(transport, peer);
    }
}

static inline void transport_dial(Transport *transport, Micros now) {
    transport->methods->dial(transport, now);
}

static inline void transport_aim(Transport *transport, Address server) {
    if (transport->methods->aim) {
        transport->methods->aim(transport, server);
    }
}

static inline PeerStatus transport_status(const Transport *transport, int peer) {
    return transport->methods->status(transport, peer);
}

static inline void transport_destroy(Transport *transport) {
    if (transport) {
        transport->methods->destroy(transport);
    }
}
