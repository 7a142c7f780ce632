// Orders wait here until the player has joined, and leave no faster than the server takes them.
#pragma once

#include "common/net/rate.h"
#include "common/net/transport.h"
#include "protocol/codec/message.h"

enum {
    PENDING_SIZE = 256,
    PENDING_CHATS = 20
};

// Zeroed is empty. Release with pending_free.
typedef struct Pending {
    Buffer bytes; // each is its type, a length of two bytes, and the message
    int count, chats;
    Bucket order_rate, chat_rate;
    Micros last_sent;
} Pending;

// False if too many are already waiting.
bool pending_add(Pending *pending, const Message *message);

// Sends as many as are due, the oldest first.
void pending_drain(Pending *pending, Transport *transport, Micros now);

void pending_clear(Pending *pending);
void pending_free(Pending *pending);
