// Sealed packets: an 8-byte counter, then the ciphertext and its tag.
//
// The counter is the cipher's nonce, and its top byte is the channel. So each channel counts for
// itself without reusing a nonce, and has a replay window of its own: with one window for all, a
// reliable packet that had been resent would arrive too late to be let in.
#pragma once

#include "common/net/noise.h"
#include "common/net/transport.h"

enum {
    SEAL_COUNTER_BYTES = 8,
    SEAL_OVERHEAD = SEAL_COUNTER_BYTES + NOISE_TAG_BYTES,
    REPLAY_WINDOW = 64
};

typedef struct ReplayWindow {
    uint64_t next; // one past the highest counter seen
    uint64_t seen; // bit n stands for the counter next - 1 - n
} ReplayWindow;

// Zeroed, with the two keys filled in, is ready.
typedef struct Seal {
    CipherKey sending, receiving;
    uint64_t sent[NET_CHANNELS];
    ReplayWindow windows[NET_CHANNELS];
    float expected, arrived; // unreliable packets, the older counting for less
} Seal;

// The share of unreliable packets that has lately been lost, from the gaps in their counters.
static inline float seal_loss(const Seal *seal) {
    return seal->expected > seal->arrived ? 1 - seal->arrived / seal->expected : 0;
}

// Returns the packet, which it writes in `room`.
Bytes seal_wrap(Seal *seal, int channel, Bytes plain, uint8_t room[NET_MAX_PACKET]);

// False, with nothing changed, for a packet that is forged, cut, replayed or on another channel.
bool seal_unwrap(Seal *seal, int channel, Bytes packet, uint8_t room[NET_MAX_PACKET], Bytes *plain);
