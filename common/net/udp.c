#include "common/net/udp.h"

#include "common/base/scalar.h"
#include "common/net/bare.h"
#include "common/net/faults.h"
#include "common/net/pace.h"
#include "common/net/rate.h"
#include "common/net/sockets.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>

enum {
    // A pass ends after 256 datagrams, or when someone connects. Past either of these limits, a
    // flood waits for the next poll.
    MAX_PASSES = 256,
    MAX_DATAGRAMS = 12288,
    SERVER_WAITING_BYTES = 64 << 10, // received but not yet deliverable, for each peer
    CLIENT_WAITING_BYTES = 1 << 20,
    RECEIVE_BUFFER_A_PEER = 2048,
    SENDS_A_PEER = 64, // enough datagrams for all that it may have in flight
    CLOCK_SLACK_MS = 10,
    WANTED_BUFFER = 4 << 20,
    BUFFER_A_DATAGRAM = 2304, // that the system counts a full one as
    ENET_OVERHEAD = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment),
};

// Our side of one of ENet's peers.
typedef struct Slot {
    bool announced; // the layer above knows of it
    bool admitted;
    bool lost;    // it has been dropped, and the layer above is yet to be told
    bool timed;   // `since` is set
    Micros since; // when it was first seen, or closed
    int backlog;
    uint64_t busy_until; // the count of flushes at which ENet has been made to send it all
    Pace pace;
} Slot;

typedef struct Udp {
    Transport transport;
    ENetHost *host;
    Slot *slots;
    int lost_count;
    Micros now;
    int passes; // over the socket, since the caller began to poll
    bool drained;
    ENetEvent held;        // from the last pass, and not yet handed on
    ENetPacket *delivered; // the last, which an event may still point into
    Bare *bare;
    Outlet outlet;
    uint64_t bytes_received;
    uint64_t flushes;

    // A server has these,
    AddressBuckets *connects;
    bool limits_loopback;
    Log log;
    uint64_t failures_logged;
    Bucket complaints;
    int burst;     // datagrams that half of its buffer holds
    int unsent;    // packets given to ENet since it last sent
    Micros waited; // for room there, in this tick
    // and a client these.
    Address server, first_server;
    uint32_t answers_from; // a host with several addresses may not use the one that was dialled
    Relay *relay;
} Udp;

static bool is_server(const Udp *udp) {
    return udp->connects != NULL;
}

static Address address_from(ENetAddress address) {
    return (Address){address.host, address.port};
}

static void reset_slot(Udp *udp, int peer, Slot slot) {
    udp->lost_count += slot.lost - udp->slots[peer].lost;
    udp->slots[peer] = slot;
    bare_set_peer(udp->bare, peer, (Address){0});
}

// Ends a connection at once.
static void drop(Udp *udp, int peer) {
    enet_peer_disconnect_now(&udp->host->peers[peer], 0);
    reset_slot(udp, peer, (Slot){.lost = udp->slots[peer].announced || udp->slots[peer].lost});
}

// Left alone, ENet gives a place for half a minute to anyone who sends one datagram, and says
// nothing when it has none left. So strangers are limited by address, expire in seconds, and lose
// their place to a newcomer, the oldest first. Real players then get in whoever else is knocking.
static bool is_stranger(Udp *udp, int peer) {
    Slot *slot = &udp->slots[peer];
    if (udp->host->peers[peer].state == ENET_PEER_STATE_DISCONNECTED || slot->admitted) {
        slot->timed = false;
        return false;
    }
    slot->since = slot->timed ? slot->since : udp->now;
    slot->timed = true;
    return true;
}

// Those that have gone too long without being admitted, or without finishing closing.
static void expire_strangers(Udp *udp) {
    for (int peer = 0; peer < udp->transport.max_peers; peer++) {
        if (is_stranger(udp, peer) && udp->now - udp->slots[peer].since > NET_ADMISSION_TIME) {
            drop(udp, peer);
        }
    }
}

// One that has never answered goes first: a forged address cannot answer.
static Micros worth_of(const Udp *udp, int peer) {
    return udp->slots[peer].since + (udp->slots[peer].announced ? SECOND : 0);
}

static void make_room(Udp *udp) {
    int least = -1;
    for (int peer = 0; peer < udp->transport.max_peers; peer++) {
        bool stranger = is_stranger(udp, peer);
        if (udp->host->peers[peer].state == ENET_PEER_STATE_DISCONNECTED) {
            return;
        }
        if (stranger && (least < 0 || worth_of(udp, peer) < worth_of(udp, least))) {
            least = peer;
        }
    }
    if (least >= 0) {
        drop(udp, least);
    }
}

// A datagram that names no peer can only be a request to connect.
static bool names_no_peer(const ENetHost *host) {
    return host->receivedDataLength >= 2 &&
           ((host->receivedData[0] << 8 | host->receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID) ==
               ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

// ENet would take several requests from one datagram, which would get round the limit.
static bool is_one_request(const ENetHost *host) {
    size_t header = sizeof(ENetProtocolHeader);
    return host->receivedDataLength == header + sizeof(ENetProtocolConnect) &&
           (host->receivedData[header] & ENET_PROTOCOL_COMMAND_MASK) ==
               ENET_PROTOCOL_COMMAND_CONNECT;
}

static bool intercept_bare(Udp *udp) {
    const ENetHost *host = udp->host;
    return bare_intercept(udp->bare, address_from(host->receivedAddress),
                          (Bytes){host->receivedData, host->receivedDataLength});
}

// A server's intercept hook: it sees each datagram before ENet does, and returns 1 to swallow it.
static int inspect_request(ENetHost *host, ENetEvent *event) {
    (void)event;
    Udp *udp = host->peers[0].data; // a host has no pointer of its own for us
    if (intercept_bare(udp)) {
        return 1;
    }
    if (!names_no_peer(host)) {
        return 0;
    }
    Address from = address_from(host->receivedAddress);
    bool exempt = address_is_loopback(from) && !udp->limits_loopback;
    if (!is_one_request(host) ||
        !(exempt || bucket_take(bucket_of_address(udp->connects, from),
                                RATE_PER_SECOND(CONNECT_BURST, CONNECTS_PER_SECOND), udp->now))) {
        return 1;
    }
    make_room(udp);
    return 0;
}

// ENet reads the wall clock, and takes a step in it for a long silence. Its time is shared by the
// whole process, so it is set from the real clock and not from the caller's.
static void steady_the_clock(void) {
    enet_uint32 now = (enet_uint32)(clock_now() / MILLISECOND);
    if (abs((int32_t)(enet_time_get() - now)) > CLOCK_SLACK_MS) {
        enet_time_set(now);
    }
}

// A send that fails, as to a peer with no route, ends ENet's pass over the peers, and only errno
// says so. That peer's datagram is used up, so another pass gets further.
static void send_all(Udp *udp) {
    if (is_server(udp) && udp->unsent > 0) {
        outlet_wait(&udp->outlet, &udp->waited);
    }
    udp->unsent = 0;
    udp->flushes++;
    steady_the_clock();
    size_t failures = 0;
    int cause;
    do {
        sockets_take_error();
        enet_host_flush(udp->host);
        cause = sockets_take_error();
        udp->outlet.failures += cause != 0;
    } while (cause != 0 && cause != EAGAIN && ++failures < SENDS_A_PEER * udp->host->peerCount);
}

static bool has_datagrams_waiting(const Udp *udp) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(udp->host->socket, &condition, 0) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

static void begin_polling(Udp *udp) {
    if (udp->relay) {
        relay_pump(udp->relay, udp->now);
    }
    for (size_t peer = 0; peer < udp->host->peerCount; peer++) {
        if (udp->host->peers[peer].state != ENET_PEER_STATE_DISCONNECTED) {
            pace_adjust(&udp->slots[peer].pace, &udp->host->peers[peer]);
        }
    }
    if (is_server(udp)) {
        expire_strangers(udp);
    }
}

// ENet's 0 does not mean that the socket is empty, and its -1 may
// only mean that somebody sent a datagram that was too large. It must be given somewhere to put an
// event: without, it ignores what a peer sends along with the end of its connecting.
static void read_socket(Udp *udp) {
    if (udp->passes++ == 0) {
        begin_polling(udp);
        udp->host->totalReceivedPackets = 0;
    }
    steady_the_clock();
    if (enet_host_service(udp->host, &udp->held, 0) < 0) {
        send_all(udp);
    }
    udp->bytes_received += udp->host->totalReceivedData;
    udp->host->totalReceivedData = 0;
    udp->drained = udp->passes == MAX_PASSES || udp->host->totalReceivedPackets >= MAX_DATAGRAMS ||
                   !is_server(udp) || !has_datagrams_waiting(udp);
}

static bool report_lost(Udp *udp, NetEvent *event) {
    for (int peer = 0; udp->lost_count > 0; peer++) {
        if (udp->slots[peer].lost) {
            udp->slots[peer].lost = false;
            udp->lost_count--;
            *event = (NetEvent){.kind = NET_DISCONNECTED, .peer = peer};
            return true;
        }
    }
    return false;
}

static void set_timeouts(ENetPeer *peer) {
    enet_uint32 timeout_ms = (enet_uint32)(NET_TIMEOUT / MILLISECOND);
    enet_peer_timeout(peer, 0, timeout_ms, timeout_ms);
    enet_peer_ping_interval(peer, UDP_PING_MS);
}

static bool translate(Udp *udp, const ENetEvent *from, NetEvent *event) {
    int peer = (int)(from->peer - udp->host->peers);
    Slot *slot = &udp->slots[peer];
    bool announced = slot->announced;
    *event = (NetEvent){.kind = NET_DISCONNECTED, .peer = peer, .channel = from->channelID};
    if (from->type == ENET_EVENT_TYPE_CONNECT) {
        // By default a rise in round-trip time makes ENet throw unreliable packets away. Changing
        // that any earlier than here breaks its handshake.
        enet_peer_throttle_configure(from->peer, 5000, 2, 0);
        set_timeouts(from->peer);
        event->kind = NET_CONNECTED;
        event->address = address_from(from->peer->address);
        slot->announced = true;
        if (!is_server(udp) || from->data == BARE_CONNECT_DATA) {
            bare_set_peer(udp->bare, peer, event->address);
        }
        return true;
    }
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        udp->delivered = from->packet;
        event->kind = NET_RECEIVED;
        event->packet = (Bytes){from->packet->data, from->packet->dataLength};
        return announced;
    }
    reset_slot(udp, peer, (Slot){0});
    return announced;
}

static bool udp_poll(Transport *self, Micros now, NetEvent *event) {
    Udp *udp = (Udp *)self;
    udp->now = now;
    for (;;) {
        enet_packet_destroy(udp->delivered);
        udp->delivered = NULL;
        if (report_lost(udp, event)) { // before any event, which may be of the place's next owner
            return true;
        }
        ENetEvent next = udp->held;
        udp->held.type = ENET_EVENT_TYPE_NONE;
        if (next.type != ENET_EVENT_TYPE_NONE || enet_host_check_events(udp->host, &next) > 0) {
            if (translate(udp, &next, event)) {
                return true;
            }
        } else if (bare_poll(udp->bare, event)) {
            return true;
        } else if (!udp->drained) {
            read_socket(udp);
        } else {
            udp->drained = false;
            udp->passes = 0;
            return false;
        }
    }
}

// A small packet costs ENet far more than its own bytes.
static int weight_of(const ENetPacket *packet) {
    return (int)(packet->dataLength + sizeof *packet + sizeof(ENetOutgoingCommand));
}

static void on_packet_done(ENetPacket *packet) {
    Slot *slot = packet->userData;
    slot->backlog -= weight_of(packet);
    if (packet->flags & ENET_PACKET_FLAG_RELIABLE) {
        slot->pace.acknowledged += (enet_uint32)packet->dataLength;
    }
}

static PeerStatus udp_status(const Transport *self, int peer) {
    const Udp *udp = (const Udp *)self;
    const ENetPeer *remote = &udp->host->peers[peer];
    return (PeerStatus){.max_packet = int_min(NET_MAX_PACKET, (int)remote->mtu - ENET_OVERHEAD),
                        .backlog = udp->slots[peer].backlog,
                        .round_trip = remote->roundTripTime * MILLISECOND,
                        .bytes_received = udp->bytes_received,
                        .bytes_sent = udp->outlet.bytes_sent,
                        .sends_failed = udp->outlet.failures};
}

// Not if ENet is about to send it a datagram anyway, which the packet can share.
static bool send_bare(Udp *udp, SendQueue *queue, int peer, int channel, Bytes bytes) {
    return channel == NET_UNRELIABLE_CHANNEL && udp->slots[peer].busy_until <= udp->flushes &&
           (int)bytes.size <= udp_status(&udp->transport, peer).max_packet &&
           bare_send(udp->bare, queue, peer, bytes);
}

static void udp_send(Transport *self, int peer, int channel, Bytes bytes) {
    Udp *udp = (Udp *)self;
    Slot *slot = &udp->slots[peer];
    bool reliable = channel != NET_UNRELIABLE_CHANNEL;
    // ENet would quietly send an unreliable packet reliably if it did not fit a datagram.
    if (!slot->announced || (!reliable && (int)bytes.size > udp_status(self, peer).max_packet) ||
        (!is_server(udp) && send_bare(udp, NULL, peer, channel, bytes))) {
        return;
    }
    ENetPacket *packet =
        enet_packet_create(bytes.data, bytes.size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (!packet || enet_peer_send(&udp->host->peers[peer], (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet); // a failed send leaves it ours
        return;
    }
    packet->userData = slot;
    packet->freeCallback = on_packet_done;
    slot->backlog += weight_of(packet);
    slot->busy_until = udp->flushes + 1;
    if (slot->backlog > NET_MAX_BACKLOG) {
        drop(udp, peer);
    }
    if (is_server(udp) && ++udp->unsent == udp->burst) {
        send_all(udp); // ENet would drop what does not fit
    }
}

static void udp_send_by(Transport *self, SendQueue *queue, int peer, int channel, Bytes bytes) {
    if (send_queue_has_just_kept_for(queue, self, peer) ||
        !send_bare((Udp *)self, queue, peer, channel, bytes)) {
        send_queue_keep(queue, self, peer, channel, bytes);
    }
}

static bool udp_poll_inlet(Transport *self, int inlet, NetEvent *event, PacketRoom *room) {
    (void)room;
    return bare_poll_inlet(((Udp *)self)->bare, inlet, event);
}

static void udp_flush(Transport *self, Micros now) {
    Udp *udp = (Udp *)self;
    udp->bytes_received += bare_take_count(udp->bare);
    send_all(udp);
    udp->outlet.bytes_sent += udp->host->totalSentData;
    udp->host->totalSentData = 0;
    udp->waited = 0;
    if (is_server(udp) && udp->outlet.failures > udp->failures_logged &&
        bucket_take(&udp->complaints, (Rate){1, 60 * SECOND}, now)) {
        log_line(&udp->log, LOG_WARNING,
                 "%llu datagrams could not be sent: the link is too slow for these players, or has "
                 "no route to one",
                 (unsigned long long)(udp->outlet.failures - udp->failures_logged));
        udp->failures_logged = udp->outlet.failures;
    }
    if (udp->relay) {
        relay_pump(udp->relay, now);
    }
}

static void udp_close(Transport *self, int peer) {
    Udp *udp = (Udp *)self;
    Slot *slot = &udp->slots[peer];
    if (slot->announced) {
        enet_peer_disconnect_later(&udp->host->peers[peer], 0); // the plain one discards the queue
    }
    reset_slot(udp, peer, (Slot){.backlog = slot->backlog});
}

static void udp_admit(Transport *self, int peer) {
    Slot *slot = &((Udp *)self)->slots[peer];
    slot->admitted = slot->announced;
}

static void udp_dial(Transport *self, Micros now) {
    Udp *udp = (Udp *)self;
    udp->now = now;
    enet_peer_reset(&udp->host->peers[0]);
    reset_slot(udp, 0, (Slot){.announced = true}); // so that a failure to connect is reported
    Address to = udp->relay ? relay_address(udp->relay) : udp->server;
    enet_host_connect(udp->host, &(ENetAddress){to.host, to.port}, NET_CHANNELS, BARE_CONNECT_DATA);
    set_timeouts(&udp->host->peers[0]);
}

static void udp_destroy(Transport *self) {
    Udp *udp = (Udp *)self;
    enet_packet_destroy(udp->delivered);
    enet_host_destroy(udp->host); // before the slots, which its packets point to
    bare_destroy(udp->bare);
    relay_destroy(udp->relay);
    free(udp->connects);
    free(udp->slots);
    free(udp);
}

static ENetHost *make_host(const ENetAddress *address, int max_peers, size_t waiting_bytes) {
    ENetHost *host = enet_initialize() == 0
                         ? enet_host_create(address, (size_t)max_peers, NET_CHANNELS, 0, 0)
                         : NULL;
    if (host) {
        host->maximumPacketSize = NET_MAX_PACKET; // both are 32 MiB a peer unless lowered
        host->maximumWaitingData = waiting_bytes;
    }
    return host;
}

// It takes a new socket, or the last server's parting words could be taken for the next one's.
static void udp_aim(Transport *self, Address server) {
    Udp *udp = (Udp *)self;
    server = server.port ? server : udp->first_server;
    if (address_equal(server, udp->server)) {
        return;
    }
    udp->server = server;
    ENetHost *host = make_host(NULL, 1, CLIENT_WAITING_BYTES);
    if (host) {
        host->intercept = udp->host->intercept;
        host->peers[0].data = udp;
        enet_host_destroy(udp->host);
        udp->host = host;
        udp->outlet.socket = (uintptr_t)host->socket;
        bare_set_peer(udp->bare, 0, (Address){0});
    }
    if (udp->relay) {
        relay_aim(udp->relay, server);
    }
}

static Udp *udp_create(const ENetAddress *address, int max_peers, size_t waiting_bytes) {
    static const TransportMethods METHODS = {udp_poll,  udp_send,    udp_flush,     udp_close,
                                             udp_admit, udp_dial,    udp_status,    udp_destroy,
                                             udp_aim,   udp_send_by, udp_poll_inlet};
    ENetHost *host = make_host(address, max_peers, waiting_bytes);
    if (!host) {
        return NULL;
    }
    Udp *udp = ALLOC(Udp, 1);
    *udp = (Udp){.transport = {&METHODS, .max_peers = max_peers},
                 .host = host,
                 .slots = ALLOC(Slot, max_peers),
                 .bare = bare_create(&udp->outlet, max_peers, address != NULL),
                 .outlet.socket = (uintptr_t)host->socket};
    host->peers[0].data = udp;
    return udp;
}

// Every client's acknowledgement arrives between two ticks, and must fit the socket's buffer.
static void prepare_to_receive(Udp *udp, const ListenDesc *desc) {
    int size = int_max(WANTED_BUFFER, RECEIVE_BUFFER_A_PEER * desc->max_clients);
    socklen_t length = sizeof size;
    udp->transport.inlet_count = bare_open_inlets(udp->bare, desc->inlets, size);
    enet_socket_set_option(udp->host->socket, ENET_SOCKOPT_RCVBUF, size);
    getsockopt(udp->host->socket, SOL_SOCKET, SO_RCVBUF, (char *)&size, &length);
    if (size < RECEIVE_BUFFER_A_PEER * desc->max_clients) {
        log_line(&desc->log, LOG_WARNING,
                 "the kernel allows a receive buffer of only %d bytes, so a full server will lose "
                 "packets; raise net.core.rmem_max to %d",
                 size, RECEIVE_BUFFER_A_PEER * desc->max_clients);
    }
}

static void enlarge_send_buffer(Udp *udp, const ListenDesc *desc) {
    int size = int_max(WANTED_BUFFER, 2 * BUFFER_A_DATAGRAM * desc->max_clients);
    socklen_t length = sizeof size;
    enet_socket_set_option(udp->host->socket, ENET_SOCKOPT_SNDBUF, size);
    getsockopt(udp->host->socket, SOL_SOCKET, SO_SNDBUF, (char *)&size, &length);
    udp->burst = int_max(1, size / 2 / BUFFER_A_DATAGRAM);
}

Transport *udp_listen(const ListenDesc *desc, Address *bound, Error *error) {
    ENetAddress address = {desc->address.host, desc->address.port};
    Udp *udp = udp_create(&address, int_min(desc->max_clients + UDP_SPARE_PEERS, UDP_MAX_PEERS),
                          SERVER_WAITING_BYTES);
    if (!udp) {
        error_format(error, "cannot listen on %s: %s", address_text(desc->address).text,
                     strerror(sockets_take_error()));
        return NULL;
    }
    udp->connects = ALLOC(AddressBuckets, 1);
    udp->limits_loopback = desc->limits_loopback;
    udp->host->intercept = inspect_request;
    prepare_to_receive(udp, desc);
    enlarge_send_buffer(udp, desc);
    udp->log = desc->log;
    *bound = (Address){desc->address.host, udp->host->address.port};
    return &udp->transport;
}

// A client's host takes no callers: its one place is for the server. ENet would also ignore a
// server that answers from another of its addresses, so such an answer is relabelled. The
// handshake, not the address, is what shows who is speaking.
static int inspect_answer(ENetHost *host, ENetEvent *event) {
    (void)event;
    const ENetPeer *server = &host->peers[0];
    Udp *udp = server->data;
    if (server->state == ENET_PEER_STATE_CONNECTING &&
        host->receivedAddress.port == server->address.port) {
        udp->answers_from = host->receivedAddress.host;
    }
    if (host->receivedAddress.host == udp->answers_from) {
        host->receivedAddress.host = server->address.host;
    }
    return intercept_bare(udp) || server->state == ENET_PEER_STATE_DISCONNECTED;
}

Transport *udp_client(Address server, Faults faults, uint64_t seed, Error *error) {
    Udp *udp = udp_create(NULL, 1, CLIENT_WAITING_BYTES);
    if (!udp) {
        error_format(error, "cannot open a socket: %s", strerror(sockets_take_error()));
        return NULL;
    }
    udp->server = udp->first_server = server;
    udp->host->intercept = inspect_answer;
    if (faults_any(&faults) && !(udp->relay = relay_create(server, faults, seed, error))) {
        udp_destroy(&udp->transport);
        return NULL;
    }
    return &udp->transport;
}
