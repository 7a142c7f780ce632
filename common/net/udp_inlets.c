#include "common/net/udp_inlets.h"

#include "common/base/scalar.h"
#include "common/net/sorter.h"

enum {
    MOST_BATCHES = 192 // past this, a flood waits for the next poll
};

typedef struct Inlet {
    uintptr_t socket;
    uint64_t bytes;
    int batches; // since the caller began to poll
    int next, count;
    Sorted batch[MOST_SORTED_AT_ONCE];
} Inlet;

void udp_inlets_open(Udp *udp, int count) {
    uintptr_t sockets[MOST_SORTED_SOCKETS];
    count = int_min(count, MOST_SORTED_SOCKETS);
    if (count > 0 && sorter_open((uintptr_t)udp->host->socket, sockets, count)) {
        udp->transport.inlet_count = count;
        udp->inlets = ALLOC(Inlet, count);
        for (int i = 0; i < count; i++) {
            udp->inlets[i].socket = sockets[i];
        }
    }
}

void udp_inlets_close(Udp *udp) {
    for (int i = 0; i < udp->transport.inlet_count; i++) {
        enet_socket_destroy(udp_inlets_socket(udp, i));
    }
    free(udp->inlets);
}

ENetSocket udp_inlets_socket(const Udp *udp, int inlet) {
    return (ENetSocket)udp->inlets[inlet].socket;
}

// The peer that sent it, or -1. Its sequence numbers are not looked at, and ENet does not miss
// them.
static int sender_of(const Udp *udp, int inlet, const Sorted *datagram) {
    int header = datagram->bytes[0] << 8 | datagram->bytes[1];
    int peer = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (datagram->size < SORTED_HEADER_BYTES || peer >= udp->transport.max_peers ||
        sorter_socket_of(peer, udp->transport.inlet_count) != inlet) {
        return -1;
    }
    const ENetPeer *remote = &udp->host->peers[peer];
    bool is_its =
        remote->state == ENET_PEER_STATE_CONNECTED && udp->slots[peer].announced &&
        address_equal(datagram->from, (Address){remote->address.host, remote->address.port}) &&
        header >> ENET_PROTOCOL_HEADER_SESSION_SHIFT == remote->incomingSessionID;
    return is_its ? peer : -1;
}

static bool refill(Inlet *inlet) {
    bool may_be_more = inlet->batches == 0 ||
                       (inlet->count == MOST_SORTED_AT_ONCE && inlet->batches < MOST_BATCHES);
    inlet->next = 0;
    inlet->count = may_be_more ? sorter_receive(inlet->socket, inlet->batch) : 0;
    inlet->batches = inlet->count > 0 ? inlet->batches + 1 : 0;
    return inlet->count > 0;
}

bool udp_inlets_poll(Udp *udp, int number, NetEvent *event) {
    Inlet *inlet = &udp->inlets[number];
    while (inlet->next < inlet->count || refill(inlet)) {
        const Sorted *datagram = &inlet->batch[inlet->next++];
        inlet->bytes += datagram->size;
        int peer = sender_of(udp, number, datagram);
        if (peer >= 0) {
            *event = (NetEvent){NET_RECEIVED, peer, NET_UNRELIABLE_CHANNEL,
                                .packet = bytes_after((Bytes){datagram->bytes, datagram->size},
                                                      SORTED_HEADER_BYTES)};
            return true;
        }
    }
    return false;
}

uint64_t udp_inlets_take_count(Udp *udp) {
    uint64_t bytes = 0;
    for (int i = 0; i < udp->transport.inlet_count; i++) {
        bytes += udp->inlets[i].bytes;
        udp->inlets[i].bytes = 0;
    }
    return bytes;
}
