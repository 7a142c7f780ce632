#include "common/net/lane.h"

#include "common/net/batch.h"
#include "common/net/sockets.h"
#include "common/os/clock.h"

#include <assert.h>
#include <enet/enet.h>
#include <errno.h>
#include <string.h>

enum {
    MOST_HEADER_BYTES = 16
};

// Followed by its bytes.
typedef struct Kept {
    Transport *transport;
    int peer, channel;
    size_t size;
} Kept;

struct Lane {
    Buffer kept;
    int last_peer; // that one was kept for
    Outlet outlet;
    uint64_t bytes_sent, failures;
    Micros waited;
    int count;
    Outgoing batch[MOST_IN_A_BATCH];
    uint8_t datagrams[MOST_IN_A_BATCH][MOST_HEADER_BYTES + NET_MAX_PACKET];
};

Lane *lane_create(void) {
    return ALLOC(Lane, 1);
}

void lane_destroy(Lane *lane) {
    if (lane) {
        buffer_free(&lane->kept);
        free(lane);
    }
}

void lane_send(Lane *lane, Transport *transport, int peer, int channel, Bytes packet) {
    if (transport->methods->send_by) {
        transport->methods->send_by(transport, lane, peer, channel, packet);
    } else {
        lane_keep(lane, transport, peer, channel, packet);
    }
}

bool outlet_wait(uintptr_t socket, Micros *waited) {
    Micros began = clock_now();
    enet_uint32 condition = ENET_SOCKET_WAIT_SEND;
    bool has_room =
        *waited < OUTLET_PATIENCE &&
        enet_socket_wait((ENetSocket)socket, &condition,
                         (enet_uint32)((OUTLET_PATIENCE - *waited) / MILLISECOND) + 1) == 0 &&
        (condition & ENET_SOCKET_WAIT_SEND);
    *waited += clock_now() - began;
    return has_room;
}

static void send_batch(Lane *lane) {
    for (int done = 0; done < lane->count;) {
        done += batch_send(lane->outlet.socket, lane->batch + done, lane->count - done);
        if (done < lane->count &&
            !(sockets_take_error() == EAGAIN && outlet_wait(lane->outlet.socket, &lane->waited))) {
            lane->failures++;
            done++;
        }
    }
    lane->count = 0;
}

void lane_merge(Lane *lane) {
    send_batch(lane);
    for (size_t at = 0; at < lane->kept.size;) {
        Kept kept;
        memcpy(&kept, lane->kept.bytes + at, sizeof kept);
        at += sizeof kept;
        transport_send(kept.transport, kept.peer, kept.channel,
                       (Bytes){lane->kept.bytes + at, kept.size});
        at += kept.size;
    }
    lane->kept.size = 0;
    if (lane->bytes_sent > 0) {
        *lane->outlet.bytes_sent += lane->bytes_sent;
        *lane->outlet.failures += lane->failures;
        lane->bytes_sent = lane->failures = 0;
        lane->waited = 0;
    }
}

void lane_keep(Lane *lane, Transport *transport, int peer, int channel, Bytes packet) {
    Kept kept = {transport, peer, channel, packet.size};
    buffer_append(&lane->kept, &kept, sizeof kept);
    buffer_append(&lane->kept, packet.data, packet.size);
    lane->last_peer = peer;
}

bool lane_has_just_kept_for(const Lane *lane, int peer) {
    return lane->kept.size > 0 && lane->last_peer == peer;
}

void lane_add_to_batch(Lane *lane, Outlet outlet, Address to, Bytes header, Bytes packet) {
    assert(header.size <= MOST_HEADER_BYTES && packet.size <= NET_MAX_PACKET);
    uint8_t *datagram = lane->datagrams[lane->count];
    memcpy(datagram, header.data, header.size);
    memcpy(datagram + header.size, packet.data, packet.size);
    lane->batch[lane->count++] = (Outgoing){to, {datagram, header.size + packet.size}};
    lane->outlet = outlet;
    lane->bytes_sent += header.size + packet.size;
    if (lane->count == MOST_IN_A_BATCH) {
        send_batch(lane);
    }
}
