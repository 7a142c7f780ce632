// Connections, whether or not they have a player yet, and messages to and from them.
#pragma once

#include "common/net/cpace.h"
#include "common/net/rate.h"
#include "common/net/transport.h"
#include "protocol/codec/message.h"

enum {
    NO_PEER = -1,
    NO_SEAT = -1,
};

// A connection. It has no player until its hello is accepted.
typedef struct Link {
    bool open;
    bool is_parked; // it waits for the shared save, and whatever it sends meanwhile is dropped
    int seat;
    Address address;
    AddressText whence; // the same, for people
    PublicKey key;
    uint64_t serial;
    Bucket messages;
    Digest handshake;
    Hello hello;        // once it has come
    bool is_challenged; // for the password, with the next
    Cpace challenge;
} Link;

typedef struct Links {
    Transport *transport; // not owned
    Link *by_peer;
    uint64_t goodbyes[GOODBYE_REASON_COUNT];
    Reader *reader;   // scratch
    Buffer packet;    // likewise
    SendQueue *queue; // in a copy that is one thread's own; otherwise NULL
} Links;

Links links_make(Transport *transport);
void links_free(Links *links);

void links_on_connect(Links *links, const NetEvent *event);
void links_on_drop(Links *links, int peer);

// Counts a packet against the peer's allowance. False if it is one too many.
bool links_count_packet(Links *links, int peer, Micros now);

// The message is good until the next is read.
bool links_read(Links *links, Bytes packet, Message *message, Error *error);
void links_send(Links *links, int peer, const Message *message);

// The same in two steps. Messages that are put in a parcel are sent when it is, and then it is
// empty.
void links_add_to_parcel(Links *links, const Message *message, Buffer *parcel);
void links_send_parcel(Links *links, int peer, Buffer *parcel);

void links_take_hello(Links *links, int peer, const Hello *hello);
void links_challenge(Links *links, int peer, const char *password);

// If the answer to the challenge is right, proves the password in turn.
bool links_take_proof(Links *links, int peer, const char *password, const Proof *proof);

void links_seat(Links *links, int peer, int seat);
void links_unseat(Links *links, int peer);

void links_park(Links *links, int peer);

// Whether the connection that had this serial is still there.
bool links_is_still(const Links *links, int peer, uint64_t serial);

void links_say_goodbye(Links *links, int peer, GoodbyeReason reason, const char *text);
void links_close(Links *links, int peer);
