#include "client/core/session_internal.h"

#include <string.h>

enum {
    ENTRY_HEAD_BYTES = 3
};

// Half the server's bursts, since the network may bunch up what was sent evenly.
#define ORDER_RATE RATE_PER_SECOND(ORDER_BURST / 2, ORDERS_PER_SECOND)
#define CHAT_RATE RATE_PER_SECOND(CHAT_BURST / 2, CHATS_PER_SECOND)

bool session_send(Session *session, const Message *message) {
    Outbox *outbox = &session->outbox;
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

void session_discard_orders(Session *session) {
    session->outbox.bytes.size = 0;
    session->outbox.count = session->outbox.chats = 0;
}

void session_drain_outbox(Session *session) {
    Outbox *outbox = &session->outbox;
    for (; outbox->count > 0; outbox->count--) {
        uint8_t *entry = outbox->bytes.bytes;
        bool chat = entry[0] == MESSAGE_SAY || entry[0] == MESSAGE_PING;
        if (!bucket_take(chat ? &outbox->chat_rate : &outbox->order_rate,
                         chat ? CHAT_RATE : ORDER_RATE, session->now)) {
            return;
        }
        Bytes message = {entry + ENTRY_HEAD_BYTES, bytes_read_le(entry + 1, 2)};
        transport_send(session->transport, 0, CHANNEL_CONTROL, message);
        outbox->last_sent = session->now;
        outbox->chats -= chat;
        outbox->bytes.size -= ENTRY_HEAD_BYTES + message.size;
        memmove(entry, message.data + message.size, outbox->bytes.size);
    }
}
