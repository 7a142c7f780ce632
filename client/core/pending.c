#include "client/core/pending.h"

#include <string.h>

enum {
    ENTRY_HEAD_BYTES = 3
};

// Half the server's bursts, since the network may bunch up what was sent evenly.
#define ORDER_RATE RATE_PER_SECOND(ORDER_BURST / 2, ORDERS_PER_SECOND)
#define CHAT_RATE RATE_PER_SECOND(CHAT_BURST / 2, CHATS_PER_SECOND)

bool pending_add(Pending *pending, const Message *message) {
    bool chat = message->type == MESSAGE_SAY || message->type == MESSAGE_PING;
    if (pending->count == PENDING_SIZE || (chat && pending->chats == PENDING_CHATS)) {
        return false;
    }
    size_t start = pending->bytes.size;
    buffer_append(&pending->bytes, (uint8_t[ENTRY_HEAD_BYTES]){(uint8_t)message->type},
                  ENTRY_HEAD_BYTES);
    message_write(message, &pending->bytes);
    bytes_write_le(pending->bytes.bytes + start + 1, 2,
                   pending->bytes.size - start - ENTRY_HEAD_BYTES);
    pending->count++;
    pending->chats += chat;
    return true;
}

void pending_clear(Pending *pending) {
    pending->bytes.size = 0;
    pending->count = pending->chats = 0;
}

void pending_drain(Pending *pending, Transport *transport, Micros now) {
    for (; pending->count > 0; pending->count--) {
        uint8_t *entry = pending->bytes.bytes;
        bool chat = entry[0] == MESSAGE_SAY || entry[0] == MESSAGE_PING;
        if (!bucket_take(chat ? &pending->chat_rate : &pending->order_rate,
                         chat ? CHAT_RATE : ORDER_RATE, now)) {
            return;
        }
        Bytes message = {entry + ENTRY_HEAD_BYTES, (size_t)bytes_read_le(entry + 1, 2)};
        transport_send(transport, 0, CHANNEL_CONTROL, message);
        pending->last_sent = now;
        pending->chats -= chat;
        pending->bytes.size -= ENTRY_HEAD_BYTES + message.size;
        memmove(entry, message.data + message.size, pending->bytes.size);
    }
}

void pending_free(Pending *pending) {
    buffer_free(&pending->bytes);
}
