#include "common/net/joined.h"

#include "common/net/send_queue.h"

typedef struct JoinedPart {
    Transport *transport;
    int first_peer, first_inlet;
} JoinedPart;

typedef struct Joined {
    Transport transport;
    JoinedPart *parts;
    int count;
    int polling; // the part whose events are being given
} Joined;

static const JoinedPart *part_of(const Transport *self, int peer) {
    const JoinedPart *part = ((const Joined *)self)->parts;
    while (peer >= part->first_peer + part->transport->max_peers) {
        part++;
    }
    return part;
}

// A part that has said that it has no more is not asked again, or a flood would never end a poll.
static bool joined_poll(Transport *self, Micros now, NetEvent *event) {
    Joined *joined = (Joined *)self;
    for (; joined->polling < joined->count; joined->polling++) {
        const JoinedPart *part = &joined->parts[joined->polling];
        if (transport_poll(part->transport, now, event)) {
            event->peer += part->first_peer;
            return true;
        }
    }
    joined->polling = 0;
    return false;
}

static bool joined_poll_inlet(Transport *self, int inlet, NetEvent *event, PacketRoom *room) {
    const JoinedPart *part = ((Joined *)self)->parts;
    while (inlet >= part->first_inlet + part->transport->inlet_count) {
        part++;
    }
    if (!transport_poll_inlet(part->transport, inlet - part->first_inlet, event, room)) {
        return false;
    }
    event->peer += part->first_peer;
    return true;
}

static void joined_send(Transport *self, int peer, int channel, Bytes packet) {
    const JoinedPart *part = part_of(self, peer);
    transport_send(part->transport, peer - part->first_peer, channel, packet);
}

static void joined_send_by(Transport *self, SendQueue *queue, int peer, int channel, Bytes packet) {
    const JoinedPart *part = part_of(self, peer);
    send_queue_add(queue, part->transport, peer - part->first_peer, channel, packet);
}

static void joined_flush(Transport *self, Micros now) {
    const Joined *joined = (Joined *)self;
    for (int i = 0; i < joined->count; i++) {
        transport_flush(joined->parts[i].transport, now);
    }
}

static void joined_close(Transport *self, int peer) {
    const JoinedPart *part = part_of(self, peer);
    transport_close(part->transport, peer - part->first_peer);
}

static void joined_admit(Transport *self, int peer) {
    const JoinedPart *part = part_of(self, peer);
    transport_admit(part->transport, peer - part->first_peer);
}

static PeerStatus joined_status(const Transport *self, int peer) {
    const Joined *joined = (const Joined *)self;
    const JoinedPart *own = part_of(self, peer);
    PeerStatus status = transport_status(own->transport, peer - own->first_peer);
    for (const JoinedPart *part = joined->parts; part < joined->parts + joined->count; part++) {
        if (part != own) {
            PeerStatus other = transport_status(part->transport, 0);
            status.bytes_received += other.bytes_received;
            status.bytes_sent += other.bytes_sent;
            status.sends_failed += other.sends_failed;
        }
    }
    return status;
}

static void joined_destroy(Transport *self) {
    Joined *joined = (Joined *)self;
    for (int i = 0; i < joined->count; i++) {
        transport_destroy(joined->parts[i].transport);
    }
    FREE_ALL(joined->parts, joined);
}

Transport *transport_join(Transport *const *parts, int count) {
    static const TransportMethods METHODS = {.poll = joined_poll,
                                             .send = joined_send,
                                             .flush = joined_flush,
                                             .close = joined_close,
                                             .admit = joined_admit,
                                             .status = joined_status,
                                             .destroy = joined_destroy,
                                             .send_by = joined_send_by,
                                             .poll_inlet = joined_poll_inlet};
    Joined *joined = ALLOC(Joined, 1);
    *joined = (Joined){{.methods = &METHODS}, ALLOC(JoinedPart, count), .count = count};
    Transport *whole = &joined->transport;
    for (int i = 0; i < count; i++) {
        joined->parts[i] = (JoinedPart){parts[i], whole->max_peers, whole->inlet_count};
        whole->max_peers += parts[i]->max_peers;
        whole->inlet_count += parts[i]->inlet_count;
    }
    return whole;
}
