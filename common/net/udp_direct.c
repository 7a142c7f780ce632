#include "common/net/udp_direct.h"

enum {
    LAST_SEQUENCE = 0xffff, // at which ENet sends one reliably, to start the count again
};

// Then ENet is about to send it a datagram anyway, which the packet can share.
static bool has_other_business(const ENetPeer *peer) {
    return !enet_list_empty((ENetList *)&peer->outgoingCommands) ||
           !enet_list_empty((ENetList *)&peer->acknowledgements) ||
           (enet_list_empty((ENetList *)&peer->sentReliableCommands) &&
            peer->host->serviceTime - peer->lastReceiveTime >= peer->pingInterval);
}

bool udp_send_direct(Udp *udp, Lane *lane, int peer, Bytes packet) {
    ENetPeer *remote = &udp->host->peers[peer];
    if (remote->state != ENET_PEER_STATE_CONNECTED || remote->channelCount < NET_CHANNELS ||
        lane_has_just_kept_for(lane, peer) || has_other_business(remote)) {
        return false;
    }
    ENetChannel *channel = &remote->channels[NET_UNRELIABLE_CHANNEL];
    if (channel->outgoingUnreliableSequenceNumber == LAST_SEQUENCE) {
        return false;
    }
    channel->outgoingUnreliableSequenceNumber++;
    const uint16_t header[] = {
        ENET_HOST_TO_NET_16(
            (uint16_t)(remote->outgoingPeerID | remote->outgoingSessionID
                                                    << ENET_PROTOCOL_HEADER_SESSION_SHIFT)),
        ENET_HOST_TO_NET_16(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE << 8 | NET_UNRELIABLE_CHANNEL),
        ENET_HOST_TO_NET_16(channel->outgoingReliableSequenceNumber),
        ENET_HOST_TO_NET_16(channel->outgoingUnreliableSequenceNumber),
        ENET_HOST_TO_NET_16((uint16_t)packet.size)};
    lane_add_to_batch(lane,
                      (Outlet){(uintptr_t)udp->host->socket, &udp->bytes_sent, &udp->sends_failed},
                      (Address){remote->address.host, remote->address.port},
                      (Bytes){(const uint8_t *)header, sizeof header}, packet);
    return true;
}
