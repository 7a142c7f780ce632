#include "common/net/bare.h"

#include "common/base/scalar.h"
#include "common/net/datagram.h"

#include <enet/enet.h>
#include <string.h>

enum {
    MOST_BATCHES = 192, // past this, a flood waits for the next poll
    NO_NUMBER = -1,
};

typedef struct BarePeer {
    Address address;
    int number;
} BarePeer;

typedef struct Inlet {
    uint64_t bytes;
    int batches; // since the caller began to poll
    int next;
    SortedBatch batch;
} Inlet;

struct Bare {
    Outlet *outlet;
    bool is_server;
    BarePeer *peers;
    int max_peers;
    Buffer intercepted; // each is a Datagram and then its bytes
    size_t polled;      // of that
    uintptr_t sockets[MOST_INLETS];
    Inlet *inlets;
    int inlet_count;
};

Bare *bare_create(Outlet *outlet, int max_peers, bool is_server) {
    Bare *bare = ALLOC(Bare, 1);
    *bare = (Bare){outlet, is_server, ALLOC(BarePeer, max_peers), .max_peers = max_peers};
    return bare;
}

void bare_destroy(Bare *bare) {
    for (int i = 0; i < bare->inlet_count; i++) {
        enet_socket_destroy((ENetSocket)bare->sockets[i]);
    }
    buffer_free(&bare->intercepted);
    FREE_ALL(bare->inlets, bare->peers, bare);
}

int bare_open_inlets(Bare *bare, int count, int buffer_bytes) {
    SortRule rule = {BARE_MARK, PEERS_SORTED_TOGETHER, int_min(count, MOST_INLETS)};
    if (count > 0 && socket_sort(bare->outlet->socket, rule, bare->sockets)) {
        bare->inlet_count = rule.sockets;
        bare->inlets = ALLOC(Inlet, rule.sockets);
    }
    for (int i = 0; i < bare->inlet_count; i++) {
        enet_socket_set_option((ENetSocket)bare->sockets[i], ENET_SOCKOPT_RCVBUF, buffer_bytes);
    }
    return bare->inlet_count;
}

void bare_set_peer(Bare *bare, int peer, Address address) {
    bare->peers[peer] = (BarePeer){address, bare->is_server ? peer : NO_NUMBER};
}

bool bare_send(Bare *bare, SendQueue *queue, int peer, Bytes packet) {
    const BarePeer *to = &bare->peers[peer];
    if (to->address.port == 0 || to->number == NO_NUMBER) {
        return false;
    }
    uint16_t header[] = {ENET_HOST_TO_NET_16(BARE_MARK), ENET_HOST_TO_NET_16((uint16_t)to->number)};
    if (queue) {
        send_queue_batch(queue, bare->outlet, to->address,
                         (Bytes){(const uint8_t *)header, sizeof header}, packet);
        return true;
    }
    ENetBuffer parts[] = {{.data = header, .dataLength = sizeof header},
                          {.data = (void *)packet.data, .dataLength = packet.size}};
    int sent = enet_socket_send((ENetSocket)bare->outlet->socket,
                                &(ENetAddress){to->address.host, to->address.port}, parts, 2);
    bare->outlet->bytes_sent += (uint64_t)int_max(sent, 0);
    bare->outlet->failures += sent <= 0;
    return true;
}

static bool is_bare(Bytes datagram) {
    return datagram.size >= BARE_HEADER_BYTES &&
           datagram.size <= BARE_HEADER_BYTES + NET_MAX_PACKET &&
           (datagram.data[0] << 8 | datagram.data[1]) == BARE_MARK;
}

// False unless it comes from the address of the peer that it names.
static bool unwrap(Bare *bare, Datagram datagram, NetEvent *event) {
    int number = datagram.bytes.data[2] << 8 | datagram.bytes.data[3];
    int peer = bare->is_server ? number : 0;
    if (peer >= bare->max_peers || bare->peers[peer].address.port == 0 ||
        !address_equal(datagram.address, bare->peers[peer].address)) {
        return false;
    }
    if (!bare->is_server) {
        bare->peers[0].number = number;
    }
    *event = (NetEvent){NET_RECEIVED, peer, NET_UNRELIABLE_CHANNEL,
                        .packet = bytes_after(datagram.bytes, BARE_HEADER_BYTES)};
    return true;
}

bool bare_intercept(Bare *bare, Address from, Bytes datagram) {
    if (!is_bare(datagram)) {
        return false;
    }
    buffer_append(&bare->intercepted, &(Datagram){from, datagram}, sizeof(Datagram));
    buffer_append(&bare->intercepted, datagram.data, datagram.size);
    return true;
}

bool bare_poll(Bare *bare, NetEvent *event) {
    while (bare->polled < bare->intercepted.size) {
        Datagram datagram;
        memcpy(&datagram, bare->intercepted.bytes + bare->polled, sizeof datagram);
        datagram.bytes.data = bare->intercepted.bytes + bare->polled + sizeof datagram;
        bare->polled += sizeof datagram + datagram.bytes.size;
        if (unwrap(bare, datagram, event)) {
            return true;
        }
    }
    bare->polled = bare->intercepted.size = 0;
    return false;
}

static bool refill(Inlet *inlet, uintptr_t socket) {
    bool may_be_more = inlet->batches == 0 ||
                       (inlet->batch.count == MOST_SORTED_AT_ONCE && inlet->batches < MOST_BATCHES);
    inlet->next = inlet->batch.count = 0;
    if (may_be_more) {
        socket_receive_sorted(socket, &inlet->batch);
    }
    inlet->batches = inlet->batch.count > 0 ? inlet->batches + 1 : 0;
    return inlet->batch.count > 0;
}

// Until the system had the rule, it may have put a datagram in any socket.
bool bare_poll_inlet(Bare *bare, int number, NetEvent *event) {
    Inlet *inlet = &bare->inlets[number];
    while (inlet->next < inlet->batch.count || refill(inlet, bare->sockets[number])) {
        Datagram datagram = inlet->batch.datagrams[inlet->next++];
        inlet->bytes += datagram.bytes.size;
        if (is_bare(datagram.bytes) && unwrap(bare, datagram, event) &&
            event->peer / PEERS_SORTED_TOGETHER % bare->inlet_count == number) {
            return true;
        }
    }
    return false;
}

uint64_t bare_take_count(Bare *bare) {
    uint64_t bytes = 0;
    for (int i = 0; i < bare->inlet_count; i++) {
        bytes += bare->inlets[i].bytes;
        bare->inlets[i].bytes = 0;
    }
    return bytes;
}
