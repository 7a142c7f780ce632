#include "common/net/bare.h"

#include "common/base/scalar.h"
#include "common/net/datagram.h"

#include <enet/enet.h>
#include <string.h>

enum {
    NO_NUMBER = -1,
};

typedef struct BarePeer {
    Address address;
    int number;
} BarePeer;

struct Bare {
    Outlet *outlet;
    bool is_server;
    BarePeer *peers;
    int max_peers;
    Buffer intercepted; // each is a Datagram and then its bytes
    size_t polled;      // of that
};

Bare *bare_create(Outlet *outlet, int max_peers, bool is_server) {
    Bare *bare = ALLOC(Bare, 1);
    *bare = (Bare){outlet, is_server, ALLOC(BarePeer, max_peers), .max_peers = max_peers};
    return bare;
}

void bare_destroy(Bare *bare) {
    buffer_free(&bare->intercepted);
    FREE_ALL(bare->peers, bare);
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
