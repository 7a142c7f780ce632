// The secure channel, from both sides. A real client and server shake hands through a go-between,
// which the input tells when to pass a packet on, damage it, repeat it or send its own instead.
#include "common/net/secure.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <string.h>

#define SECRET "what only the two ends may read"

typedef struct Side {
    MemoryNet *net;
    Transport *secure, *tap;      // the real end, and the go-between's end of the same wire
    uint8_t last[NET_MAX_PACKET]; // that it sent
    size_t last_size;
    int last_channel;
    int sent, received;
} Side;

static bool trust_anyone(void *context, const PublicKey *key) {
    return context == NULL && key != NULL;
}

static void run_side(Side *side) {
    for (NetEvent event; transport_poll(side->secure, 0, &event);) {
        if (event.kind == NET_RECEIVED) {
            assert(event.packet.size == sizeof SECRET &&
                   memcmp(event.packet.data, SECRET, sizeof SECRET) == 0);
            side->received++;
        }
    }
    for (NetEvent event; transport_poll(side->tap, 0, &event);) {
        if (event.kind == NET_RECEIVED) {
            memcpy(side->last, event.packet.data, side->last_size = event.packet.size);
            side->last_channel = event.channel;
        }
    }
}

static void meddle(Side *from, Side *to, uint8_t action, Bytes bytes) {
    uint8_t packet[NET_MAX_PACKET];
    size_t size = from->last_size;
    memcpy(packet, from->last, size);
    if (action % 4 == 0) {
        transport_send(from->secure, 0, action / 4 % NET_CHANNELS,
                       (Bytes){(const uint8_t *)SECRET, sizeof SECRET});
        from->sent++;
    } else if (action % 4 == 1) {
        transport_send(to->tap, 0, action / 4 % NET_CHANNELS, bytes);
    } else {
        for (size_t i = 0; i < bytes.size && i < size; i++) {
            packet[i] ^= bytes.data[i];
        }
        size = action % 4 == 2 ? size : size * (action / 4) / 32;
        transport_send(to->tap, 0, from->last_channel, (Bytes){packet, size});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    KeyPair identity = key_pair_from_secret((const uint8_t[KEY_BYTES]){1});
    Side sides[2] = {{memory_net_create(0)}, {memory_net_create(0)}};
    sides[0].tap = memory_net_listen(sides[0].net, 1);
    sides[0].secure = secure_client(memory_net_client(sides[0].net, (Address){0}), &identity,
                                    (Trust){trust_anyone, NULL});
    sides[1].secure = secure_server(memory_net_listen(sides[1].net, 1), &identity);
    sides[1].tap = memory_net_client(sides[1].net, (Address){0});
    transport_dial(sides[0].secure, 0);
    transport_dial(sides[1].tap, 0);
    Bytes input = {data, size};
    for (Bytes step; next_packet(&input, &step);) {
        for (int i = 0; i < 4; i++) {
            run_side(&sides[i % 2]);
        }
        assert(sides[0].received <= sides[1].sent && sides[1].received <= sides[0].sent);
        if (step.size > 0) {
            int from = step.data[0] >> 7;
            meddle(&sides[from], &sides[!from], step.data[0] & 127, bytes_after(step, 1));
        }
    }
    for (int i = 0; i < 2; i++) {
        transport_destroy(sides[i].secure);
        transport_destroy(sides[i].tap);
        memory_net_destroy(sides[i].net);
    }
    return 0;
}
