#include "client/core/outbox.h"

#include <string.h>

enum {
    ENTRY_HEAD_BYTES = 3
};

// Half the server's bursts, since the network may bunch up what was sent evenly.
#define ORDER_RATE RATE_PER_SECOND(ORDER_BURST / 2, ORDERS_PER_SECOND)
#define CHAT_RATE RATE_PER_SECOND(CHAT_BURST / 2, CHATS_PER_SECOND)

bool outbox_add(Outbox *outbox, const Message *message) {
    bool chat = message->type == MESSAGE_SAY || message->type == MESSAGE_PING;
    if (outbox->count == OUTBOX_SIZE || (chat && outbox->chats == OUTBOX_CHATS)) {
        return false;
    }
    size_t start = outbox->bytes.size;
    buffer_append(&outbox->bytes, (uint8_t[ENTRY_HEAD_BYTES]){(uint8_t)message->type},
                  ENTRY_HEAD_BYTES);
    message_write(message, &outbox->bytes);
    bytes_write_le(outbox->bytes.bytes + start + 1, 2,
                   outbox->bytes.size - start - ENTRY_HEAD_BYTES);
    outbox->count++;
    outbox->chats += chat;
    return true;
}

void outbox_clear(Outbox *outbox) {
    outbox->bytes.size = 0;
    outbox->count = outbox->chats = 0;
}

void outbox_drain(Outbox *outbox, Transport *transport, Micros now) {
    for (; outbox->count > 0; outbox->count--) {
        uint8_t *entry = outbox->bytes.bytes;
        bool chat = entry[0] == MESSAGE_SAY || entry[0] == MESSAGE_PING;
        if (!bucket_take(chat ? &outbox->chat_rate : &outbox->order_rate,
                         chat ? CHAT_RATE : ORDER_RATE, now)) {
            return;
        }
        Bytes message = {entry + ENTRY_HEAD_BYTES, bytes_read_le(entry + 1, 2)};
        transport_send(transport, 0, CHANNEL_CONTROL, message);
        outbox->last_sent = now;
        outbox->chats -= chat;
        outbox->bytes.size -= ENTRY_HEAD_BYTES + message.size;
        memmove(entry, message.data + message.size, outbox->bytes.size);
    }
}

void outbox_free(Outbox *outbox) {
    buffer_free(&outbox->bytes);
}
