#include "common/net/seal.h"

#include <assert.h>

#define LOSS_MEMORY 300 // packets

enum {
    CHANNEL_SHIFT = 56,
};

Bytes seal_wrap(Seal *seal, int channel, Bytes plain, uint8_t room[NET_MAX_PACKET]) {
    assert(plain.size + SEAL_OVERHEAD <= NET_MAX_PACKET);
    uint64_t nonce = (uint64_t)channel << CHANNEL_SHIFT | seal->sent[channel]++;
    bytes_write_le(room, SEAL_COUNTER_BYTES, nonce);
    cipher_seal(&seal->sending, nonce, (Bytes){0}, plain, room + SEAL_COUNTER_BYTES);
    return (Bytes){room, plain.size + SEAL_OVERHEAD};
}

static bool is_fresh(const ReplayWindow *window, uint64_t counter) {
    uint64_t age = window->next - 1 - counter;
    return counter >= window->next || (age < REPLAY_WINDOW && !(window->seen >> age & 1));
}

static void mark_seen(ReplayWindow *window, uint64_t counter) {
    if (counter >= window->next) {
        uint64_t advance = counter + 1 - window->next;
        window->seen = advance < REPLAY_WINDOW ? window->seen << advance : 0;
        window->next = counter + 1;
    }
    window->seen |= UINT64_C(1) << (window->next - 1 - counter);
}

static void count_arrival(Seal *seal, uint64_t counter) {
    uint64_t next = seal->windows[NET_UNRELIABLE_CHANNEL].next;
    seal->expected += counter >= next ? (float)(counter + 1 - next) : 0;
    seal->arrived++;
    if (seal->expected > LOSS_MEMORY) {
        seal->arrived *= LOSS_MEMORY / seal->expected;
        seal->expected = LOSS_MEMORY;
    }
}

bool seal_unwrap(Seal *seal, int channel, Bytes packet, uint8_t room[NET_MAX_PACKET],
                 Bytes *plain) {
    if (packet.size < SEAL_OVERHEAD || packet.size > NET_MAX_PACKET) {
        return false;
    }
    uint64_t nonce = bytes_read_le(packet.data, SEAL_COUNTER_BYTES);
    uint64_t counter = nonce & ((UINT64_C(1) << CHANNEL_SHIFT) - 1);
    if (nonce >> CHANNEL_SHIFT != (uint64_t)channel ||
        !is_fresh(&seal->windows[channel], counter) ||
        !cipher_open(&seal->receiving, nonce, (Bytes){0}, bytes_after(packet, SEAL_COUNTER_BYTES),
                     room)) {
        return false;
    }
    if (channel == NET_UNRELIABLE_CHANNEL) {
        count_arrival(seal, counter);
    }
    mark_seen(&seal->windows[channel], counter); // only now, or a forgery could move the window
    *plain = (Bytes){room, packet.size - SEAL_OVERHEAD};
    return true;
}
