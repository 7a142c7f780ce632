// FNV-1a over 32-bit words: tells whether two states are the same. No defence against an attacker.
#pragma once

#include "common/base/vec2.h"

#include <string.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_word(uint64_t hash, uint32_t word) {
    return (hash ^ word) * UINT64_C(0x100000001b3);
}

static inline uint64_t hash_int(uint64_t hash, int value) {
    return hash_word(hash, (uint32_t)value);
}

static inline uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) {
        hash = hash_word(hash, (uint8_t)*text);
    }
    return hash;
}

static inline uint64_t hash_float(uint64_t hash, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_word(hash, bits);
}

static inline uint64_t hash_vec2(uint64_t hash, Vec2 v) {
    return hash_float(hash_float(hash, v.x), v.y);
}

// The name of a run of bytes by its content, which an attacker cannot forge: BLAKE2b, of 256 bits.
enum {
    DIGEST_BYTES = 32
};

typedef struct Digest {
    uint8_t bytes[DIGEST_BYTES];
} Digest;

static inline bool digest_equal(const Digest *a, const Digest *b) {
    return memcmp(a->bytes, b->bytes, DIGEST_BYTES) == 0;
}
