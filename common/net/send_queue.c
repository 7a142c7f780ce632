#include "common/net/send_queue.h"

#include "common/net/datagram.h"
#include "common/net/sockets.h"

#include <assert.h>
#include <enet/enet.h>
#include <errno.h>
#include <string.h>

enum {
    MOST_HEADER_BYTES = 16
};

// Followed by its bytes.
typedef struct KeptPacket {
    Transport *transport;
    int peer, channel;
    size_t size;
} KeptPacket;

struct SendQueue {
    Buffer kept;
    KeptPacket last;
    Outlet *outlet; // of the batch
    Micros waited;
    int count;
    Datagram batch[MOST_SENT_AT_ONCE];
    uint8_t rooms[MOST_SENT_AT_ONCE][MOST_HEADER_BYTES + NET_MAX_PACKET];
};

SendQueue *send_queue_create(void) {
    return ALLOC(SendQueue, 1);
}

void send_queue_destroy(SendQueue *queue) {
    if (queue) {
        buffer_free(&queue->kept);
        free(queue);
    }
}

void send_queue_add(SendQueue *queue, Transport *transport, int peer, int channel, Bytes packet) {
    if (transport->methods->send_by) {
        transport->methods->send_by(transport, queue, peer, channel, packet);
    } else {
        send_queue_keep(queue, transport, peer, channel, packet);
    }
}

bool outlet_wait(const Outlet *outlet, Micros *waited) {
    Micros began = clock_now();
    enet_uint32 condition = ENET_SOCKET_WAIT_SEND;
    bool has_room =
        *waited < OUTLET_PATIENCE &&
        enet_socket_wait((ENetSocket)outlet->socket, &condition,
                         (enet_uint32)((OUTLET_PATIENCE - *waited) / MILLISECOND) + 1) == 0 &&
        (condition & ENET_SOCKET_WAIT_SEND);
    *waited += clock_now() - began;
    return has_room;
}

static void send_batch(SendQueue *queue) {
    Outlet *outlet = queue->outlet;
    uint64_t bytes = 0;
    for (int done = 0; done < queue->count;) {
        done += socket_send_batch(outlet->socket, queue->batch + done, queue->count - done);
        if (done < queue->count &&
            !(sockets_take_error() == EAGAIN && outlet_wait(outlet, &queue->waited))) {
            outlet->failures++;
            done++;
        }
    }
    for (int i = 0; i < queue->count; i++) {
        bytes += queue->batch[i].bytes.size;
    }
    if (bytes > 0) {
        outlet->bytes_sent += bytes;
    }
    queue->count = 0;
}

void send_queue_flush(SendQueue *queue) {
    send_batch(queue);
    for (size_t at = 0; at < queue->kept.size;) {
        KeptPacket kept;
        memcpy(&kept, queue->kept.bytes + at, sizeof kept);
        at += sizeof kept;
        transport_send(kept.transport, kept.peer, kept.channel,
                       (Bytes){queue->kept.bytes + at, kept.size});
        at += kept.size;
    }
    queue->kept.size = 0;
    queue->waited = 0;
}

void send_queue_keep(SendQueue *queue, Transport *transport, int peer, int channel, Bytes packet) {
    queue->last = (KeptPacket){transport, peer, channel, packet.size};
    buffer_append(&queue->kept, &queue->last, sizeof queue->last);
    buffer_append(&queue->kept, packet.data, packet.size);
}

bool send_queue_has_just_kept_for(const SendQueue *queue, const Transport *transport, int peer) {
    return queue->kept.size > 0 && queue->last.transport == transport && queue->last.peer == peer;
}

void send_queue_batch(SendQueue *queue, Outlet *outlet, Address to, Bytes header, Bytes packet) {
    assert(header.size <= MOST_HEADER_BYTES && packet.size <= NET_MAX_PACKET);
    if (queue->count == MOST_SENT_AT_ONCE || outlet != queue->outlet) {
        send_batch(queue);
    }
    uint8_t *room = queue->rooms[queue->count];
    memcpy(room, header.data, header.size);
    memcpy(room + header.size, packet.data, packet.size);
    queue->batch[queue->count++] = (Datagram){to, {room, header.size + packet.size}};
    queue->outlet = outlet;
}
