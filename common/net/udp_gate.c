#include "common/net/udp_gate.h"

#include "common/net/udp_limits.h"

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

void udp_gate_expire(Udp *udp) {
    for (int peer = 0; peer < udp->transport.max_peers; peer++) {
        if (is_stranger(udp, peer) && udp->now - udp->slots[peer].since > NET_ADMISSION_TIME) {
            udp_drop(udp, peer);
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
        udp_drop(udp, least);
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

int udp_gate_inspect(ENetHost *host, ENetEvent *event) {
    (void)event;
    if (!names_no_peer(host)) {
        return 0;
    }
    Udp *udp = host->peers[0].data; // a host has no pointer of its own for us
    Address from = {host->receivedAddress.host, host->receivedAddress.port};
    bool exempt = address_is_loopback(from) && !udp->limits_loopback;
    if (!is_one_request(host) ||
        !(exempt || bucket_take(bucket_of_address(udp->connects, from),
                                RATE_PER_SECOND(CONNECT_BURST, CONNECTS_PER_SECOND), udp->now))) {
        return 1;
    }
    make_room(udp);
    return 0;
}
