#include "common/net/secure.h"

#include "common/net/seal.h"
#include "common/net/send_queue.h"

#include <sodium.h>
#include <string.h>

enum {
    HANDSHAKE_CHANNEL = 0
};

typedef enum SecurePhase {
    PHASE_CLOSED,
    PHASE_CONNECTED, // a server does no costly work until the first message has come
    PHASE_SHAKING,
    PHASE_SEALED,
} SecurePhase;

typedef struct Peer {
    SecurePhase phase;
    Address address;
    uint64_t serial;
    NoiseState noise;
    Seal seal;
} Peer;

typedef struct Secure {
    Transport transport;
    Transport *inner;
    bool is_client;
    KeyPair identity;
    Trust trust;
    Peer *peers;
    uint64_t connections;
    uint8_t received[NET_MAX_PACKET];
} Secure;

static void forget_peer(Secure *secure, int peer) {
    sodium_memzero(&secure->peers[peer], sizeof(Peer));
}

static void begin_handshake(Secure *secure, Peer *peer) {
    KeyPair ephemeral = key_pair_generate();
    Bytes prologue = {(const uint8_t *)SECURE_PROLOGUE, sizeof SECURE_PROLOGUE - 1};
    noise_begin(&peer->noise, secure->is_client, &secure->identity, &ephemeral, prologue);
    sodium_memzero(&ephemeral, sizeof ephemeral);
    peer->phase = PHASE_SHAKING;
}

static bool send_handshake(Secure *secure, int peer) {
    uint8_t message[NOISE_MAX_MESSAGE];
    size_t size = noise_write(&secure->peers[peer].noise, message);
    if (size > 0) {
        transport_send(secure->inner, peer, HANDSHAKE_CHANNEL, (Bytes){message, size});
    }
    return size > 0;
}

static bool answer_handshake(Secure *secure, const NetEvent *event) {
    Peer *peer = &secure->peers[event->peer];
    if (peer->phase == PHASE_CONNECTED) {
        begin_handshake(secure, peer);
    }
    return noise_read(&peer->noise, event->packet) &&
           (!secure->is_client ||
            secure->trust.accepts(secure->trust.context, &peer->noise.remote_identity)) &&
           (peer->noise.messages_done == NOISE_MESSAGES || send_handshake(secure, event->peer));
}

// Each handler changes the inner event into the outer one, and returns whether there is one.
static bool on_handshake(Secure *secure, NetEvent *event) {
    Peer *peer = &secure->peers[event->peer];
    if (!answer_handshake(secure, event)) {
        transport_close(secure->inner, event->peer);
        forget_peer(secure, event->peer);
        event->kind = NET_DISCONNECTED;
        return secure->is_client;
    }
    if (peer->noise.messages_done < NOISE_MESSAGES) {
        return false;
    }
    *event = (NetEvent){NET_CONNECTED, event->peer, .address = peer->address,
                        .key = peer->noise.remote_identity, .serial = peer->serial};
    memcpy(event->handshake.bytes, peer->noise.hash, DIGEST_BYTES);
    noise_finish(&peer->noise, &peer->seal.sending, &peer->seal.receiving);
    peer->phase = PHASE_SEALED;
    return true;
}

static bool translate(Secure *secure, NetEvent *event) {
    Peer *peer = &secure->peers[event->peer];
    if (event->kind == NET_CONNECTED) {
        *peer = (Peer){
            .phase = PHASE_CONNECTED, .address = event->address, .serial = ++secure->connections};
        if (secure->is_client) {
            begin_handshake(secure, peer);
            send_handshake(secure, event->peer);
        }
        return false;
    }
    if (event->kind == NET_DISCONNECTED) {
        bool was_announced = peer->phase == PHASE_SEALED;
        forget_peer(secure, event->peer);
        return was_announced || secure->is_client;
    }
    if (peer->phase == PHASE_SEALED) {
        return seal_unwrap(&peer->seal, event->channel, event->packet, secure->received,
                           &event->packet);
    }
    return peer->phase != PHASE_CLOSED && event->channel == HANDSHAKE_CHANNEL &&
           on_handshake(secure, event);
}

static bool secure_poll(Transport *self, Micros now, NetEvent *event) {
    Secure *secure = (Secure *)self;
    while (transport_poll(secure->inner, now, event)) {
        if (translate(secure, event)) {
            return true;
        }
    }
    return false;
}

static bool secure_poll_inlet(Transport *self, int inlet, NetEvent *event, PacketRoom *room) {
    Secure *secure = (Secure *)self;
    while (transport_poll_inlet(secure->inner, inlet, event, NULL)) {
        Peer *peer = &secure->peers[event->peer];
        if (peer->phase == PHASE_SEALED &&
            seal_unwrap(&peer->seal, event->channel, event->packet, room->bytes, &event->packet)) {
            return true;
        }
    }
    return false;
}

static void secure_send(Transport *self, int peer, int channel, Bytes packet) {
    Secure *secure = (Secure *)self;
    uint8_t room[NET_MAX_PACKET];
    if (secure->peers[peer].phase == PHASE_SEALED) {
        transport_send(secure->inner, peer, channel,
                       seal_wrap(&secure->peers[peer].seal, channel, packet, room));
    }
}

static void secure_send_by(Transport *self, SendQueue *queue, int peer, int channel, Bytes packet) {
    Secure *secure = (Secure *)self;
    uint8_t room[NET_MAX_PACKET];
    if (secure->peers[peer].phase == PHASE_SEALED) {
        send_queue_add(queue, secure->inner, peer, channel,
                       seal_wrap(&secure->peers[peer].seal, channel, packet, room));
    }
}

static void secure_flush(Transport *self, Micros now) {
    transport_flush(((Secure *)self)->inner, now);
}

static void secure_close(Transport *self, int peer) {
    forget_peer((Secure *)self, peer);
    transport_close(((Secure *)self)->inner, peer);
}

static void secure_admit(Transport *self, int peer) {
    transport_admit(((Secure *)self)->inner, peer);
}

static void secure_dial(Transport *self, Micros now) {
    forget_peer((Secure *)self, 0);
    transport_dial(((Secure *)self)->inner, now);
}

static void secure_aim(Transport *self, Address server) {
    transport_aim(((Secure *)self)->inner, server);
}

static PeerStatus secure_status(const Transport *self, int peer) {
    const Secure *secure = (const Secure *)self;
    PeerStatus status = transport_status(secure->inner, peer);
    status.loss = seal_loss(&secure->peers[peer].seal);
    status.max_packet -= SEAL_OVERHEAD;
    return status;
}

static void secure_destroy(Transport *self) {
    Secure *secure = (Secure *)self;
    transport_destroy(secure->inner);
    sodium_memzero(&secure->identity, sizeof secure->identity);
    free(secure->peers);
    free(secure);
}

static Transport *wrap(Transport *inner, const KeyPair *identity, bool is_client, Trust trust) {
    static const TransportMethods METHODS = {
        secure_poll,   secure_send,    secure_flush, secure_close,   secure_admit,     secure_dial,
        secure_status, secure_destroy, secure_aim,   secure_send_by, secure_poll_inlet};
    Secure *secure = ALLOC(Secure, 1);
    *secure = (Secure){.transport = {&METHODS, inner->max_peers, inner->inlet_count},
                       .inner = inner,
                       .is_client = is_client,
                       .identity = *identity,
                       .trust = trust,
                       .peers = ALLOC(Peer, inner->max_peers)};
    return &secure->transport;
}

Transport *secure_server(Transport *inner, const KeyPair *identity) {
    return wrap(inner, identity, false, (Trust){0});
}

Transport *secure_client(Transport *inner, const KeyPair *identity, Trust trust) {
    return wrap(inner, identity, true, trust);
}
