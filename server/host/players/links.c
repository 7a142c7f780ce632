#include "server/host/players/links.h"

#include "common/base/text.h"
#include "common/net/send_queue.h"

Links links_make(Transport *transport) {
    Links links = {transport, ALLOC(Link, transport->max_peers),
                   .reader = reader_create(FROM_CLIENT)};
    buffer_reserve(&links.packet, NET_MAX_PACKET);
    return links;
}

void links_free(Links *links) {
    reader_destroy(links->reader);
    buffer_free(&links->packet);
    free(links->by_peer);
}

void links_on_connect(Links *links, const NetEvent *event) {
    links->by_peer[event->peer] = (Link){.open = true,
                                         .seat = NO_SEAT,
                                         .address = event->address,
                                         .key = event->key,
                                         .serial = event->serial,
                                         .handshake = event->handshake};
    const char *exact = transport_status(links->transport, event->peer).address;
    TEXT_COPY(links->by_peer[event->peer].whence.text,
              exact ? exact : address_text(event->address).text);
}

void links_on_drop(Links *links, int peer) {
    links->by_peer[peer].open = false;
}

bool links_count_packet(Links *links, int peer, Micros now) {
    return bucket_take(&links->by_peer[peer].messages,
                       RATE_PER_SECOND(MESSAGE_BURST, MESSAGES_PER_SECOND), now);
}

bool links_read(Links *links, Bytes packet, Message *message, Error *error) {
    return reader_packet(links->reader, packet, message, error);
}

static void send_packet(Links *links, int peer, int channel, Bytes packet) {
    if (links->queue) {
        send_queue_add(links->queue, links->transport, peer, channel, packet);
    } else {
        transport_send(links->transport, peer, channel, packet);
    }
}

static void write_packet(Links *links, const Message *message) {
    links->packet.size = 0;
    message_write(message, &links->packet);
}

void links_send(Links *links, int peer, const Message *message) {
    write_packet(links, message);
    send_packet(links, peer, (int)message_channel(message->type), buffer_bytes(&links->packet));
}

// Each has its channel and its size before it.
void links_add_to_parcel(Links *links, const Message *message, Buffer *parcel) {
    write_packet(links, message);
    uint8_t head[3] = {(uint8_t)message_channel(message->type)};
    bytes_write_le(head + 1, 2, links->packet.size);
    buffer_append(parcel, head, sizeof head);
    buffer_append(parcel, links->packet.bytes, links->packet.size);
}

void links_send_parcel(Links *links, int peer, Buffer *parcel) {
    for (size_t at = 0; at < parcel->size;) {
        Bytes packet = {parcel->bytes + at + 3, (size_t)bytes_read_le(parcel->bytes + at + 1, 2)};
        send_packet(links, peer, parcel->bytes[at], packet);
        at += 3 + packet.size;
    }
    parcel->size = 0;
}

void links_take_hello(Links *links, int peer, const Hello *hello) {
    links->by_peer[peer].hello = *hello;
}

void links_challenge(Links *links, int peer, const char *password) {
    Link *link = &links->by_peer[peer];
    CpaceDesc desc = cpace_for_connection(password, &link->handshake);
    link->challenge = cpace_begin(&desc, CPACE_INITIATOR, NULL);
    link->is_challenged = true;
    links_send(
        links, peer,
        &(Message){MESSAGE_CHALLENGE, .proof.share = {link->challenge.share, CPACE_SHARE_BYTES}});
}

bool links_take_proof(Links *links, int peer, const char *password, const Proof *proof) {
    Link *link = &links->by_peer[peer];
    CpaceDesc desc = cpace_for_connection(password, &link->handshake);
    CpaceTags tags;
    link->is_challenged = false;
    if (!cpace_finish(&link->challenge, &desc, proof->share, &tags) ||
        !cpace_accepts(&tags, proof->tag)) {
        return false;
    }
    links_send(links, peer, &(Message){MESSAGE_PROOF, .proof.tag = {tags.own, CPACE_TAG_BYTES}});
    return true;
}

void links_seat(Links *links, int peer, int seat) {
    links->by_peer[peer].seat = seat;
    links->by_peer[peer].is_parked = false;
    transport_admit(links->transport, peer);
}

void links_unseat(Links *links, int peer) {
    links->by_peer[peer].seat = NO_SEAT;
}

void links_park(Links *links, int peer) {
    links->by_peer[peer].is_parked = true;
}

bool links_is_still(const Links *links, int peer, uint64_t serial) {
    return peer != NO_PEER && links->by_peer[peer].open && links->by_peer[peer].serial == serial;
}

void links_say_goodbye(Links *links, int peer, GoodbyeReason reason, const char *text) {
    Message message = {.type = MESSAGE_GOODBYE, .goodbye.reason = reason};
    TEXT_COPY(message.goodbye.text, text);
    links_send(links, peer, &message);
    links->goodbyes[reason]++;
}

void links_close(Links *links, int peer) {
    links->by_peer[peer].open = false;
    transport_close(links->transport, peer);
}
