// Orders wait here until the player has joined, and leave no faster than the server takes them.
#pragma once

#include "common/net/rate.h"
#include "common/net/transport.h"
#include "protocol/codec/message.h"

enum {
    OUTBOX_SIZE = 256,
    OUTBOX_CHATS = 20
};

// Zeroed is empty. Release with outbox_free.
typedef struct Outbox {
    Buffer bytes; // each is its type, a length of two bytes, and the message
    int count, chats;
    Bucket order_rate, chat_rate;
    Micros last_sent;
} Outbox;

// False if too many are already waiting.
bool outbox_add(Outbox *outbox, const Message *message);

// Sends as many as are due, the oldest first.
void outbox_drain(Outbox *outbox, Transport *transport, Micros now);

void outbox_clear(Outbox *outbox);
void outbox_free(Outbox *outbox);
