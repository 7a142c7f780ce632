// The name of a run of bytes by its content: BLAKE2b with a 256-bit result.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    DIGEST_BYTES = 32
};

typedef struct Digest {
    uint8_t bytes[DIGEST_BYTES];
} Digest;

static inline bool digest_equal(const Digest *a, const Digest *b) {
    return memcmp(a->bytes, b->bytes, DIGEST_BYTES) == 0;
}
