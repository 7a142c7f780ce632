#include "server/host/acks.h"

#include <string.h>

enum {
    SEATS_WORTH_A_THREAD = 64
};

typedef struct AckDesk {
    Reader *reader;
    Buffer strays; // each is a NetEvent and then its packet
    PacketRoom room;
} AckDesk;

typedef struct Reading {
    Acks *acks;
    Feeds *feeds;
    HostCore *core;
} Reading;

Acks acks_make(const Transport *transport) {
    Acks acks = {ALLOC(AckDesk, transport->inlet_count), transport->inlet_count};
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
static bool take_if_ack(const Reading *reading, AckDesk *desk, const NetEvent *event) {
    Links *links = &reading->core->links;
    const Link *link = &links->by_peer[event->peer];
    Message message;
    Error error;
    bool is_ack = link->open && link->seat != NO_SEAT && !link->is_parked &&
                  reader_packet(desk->reader, event->packet, &message, &error) == READ_OK &&
                  message.type == MESSAGE_ACK &&
                  links_count_packet(links, event->peer, reading->core->now);
    if (is_ack) {
        snapshot_on_ack(&reading->feeds->by_seat[link->seat].snapshots, message.ack);
    }
    return is_ack;
}

static void read_inlet(void *context, int inlet, int hand) {
    (void)hand;
    const Reading *reading = context;
    AckDesk *desk = &reading->acks->desks[inlet];
    Transport *transport = reading->core->links.transport;
    for (NetEvent event; transport_poll_inlet(transport, inlet, &event, &desk->room);) {
        if (!take_if_ack(reading, desk, &event)) {
            buffer_append(&desk->strays, &event, sizeof event);
            buffer_append(&desk->strays, event.packet.data, event.packet.size);
        }
    }
}

void acks_take(Acks *acks, Feeds *feeds, HostCore *core, Stray *on_stray, void *context) {
    Crew *crew = core->seats.top > SEATS_WORTH_A_THREAD ? world_desc(core->game.world)->crew : NULL;
    crew_share(crew, acks->count, read_inlet, &(Reading){acks, feeds, core});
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
