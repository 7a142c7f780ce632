#include "server/host/feed/acks.h"

#include <string.h>

typedef struct AckDesk {
    Reader *reader;
    Buffer strays; // each is a NetEvent and then its packet
    PacketRoom room;
} AckDesk;

Acks acks_make(Feeds *feeds, HostCore *core) {
    int count = core->links.transport->inlet_count;
    Acks acks = {ALLOC(AckDesk, count), count, feeds, core};
    for (int i = 0; i < acks.count; i++) {
        acks.desks[i].reader = reader_create(FROM_CLIENT);
    }
    return acks;
}

void acks_free(Acks *acks) {
    for (int i = 0; i < acks->count; i++) {
        reader_destroy(acks->desks[i].reader);
        buffer_free(&acks->desks[i].strays);
    }
    free(acks->desks);
}

// It writes nothing but what is this peer's own, and the desk's.
static bool take_if_ack(const Acks *acks, AckDesk *desk, const NetEvent *event) {
    Links *links = &acks->core->links;
    const Link *link = &links->by_peer[event->peer];
    Message message;
    Error error;
    bool is_ack = link->open && link->seat != NO_SEAT && !link->is_parked &&
                  reader_packet(desk->reader, event->packet, &message, &error) &&
                  message.type == MESSAGE_ACK &&
                  links_count_packet(links, event->peer, acks->core->now);
    if (is_ack) {
        snapshot_on_ack(&acks->feeds->by_seat[link->seat].snapshots, message.ack);
    }
    return is_ack;
}

static void read_inlet(void *context, int inlet, int hand) {
    (void)hand;
    const Acks *acks = context;
    AckDesk *desk = &acks->desks[inlet];
    Transport *transport = acks->core->links.transport;
    for (NetEvent event; transport_poll_inlet(transport, inlet, &event, &desk->room);) {
        if (!take_if_ack(acks, desk, &event)) {
            buffer_append(&desk->strays, &event, sizeof event);
            buffer_append(&desk->strays, event.packet.data, event.packet.size);
        }
    }
}

void acks_read(Acks *acks) {
    crew_share(NULL, acks->count, read_inlet, acks);
}

Chores acks_as_chores(Acks *acks) {
    return (Chores){acks->count, read_inlet, acks};
}

void acks_pass_strays(Acks *acks, Stray *on_stray, void *context) {
    for (int i = 0; i < acks->count; i++) {
        Buffer *strays = &acks->desks[i].strays;
        for (size_t at = 0; at < strays->size;) {
            NetEvent event;
            memcpy(&event, strays->bytes + at, sizeof event);
            event.packet.data = strays->bytes + at + sizeof event;
            at += sizeof event + event.packet.size;
            on_stray(context, &event);
        }
        strays->size = 0;
    }
}
