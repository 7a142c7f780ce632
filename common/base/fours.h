// Four numbers worked on at once, with whatever vector instructions the compiler has for it.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef int32_t Four __attribute__((vector_size(16)));

static inline Four four_at(const void *numbers) {
    Four four;
    memcpy(&four, numbers, sizeof four);
    return four;
}

static inline bool four_are_zero(Four four) {
    typedef uint64_t Halves __attribute__((vector_size(16)));
    return (((Halves)four)[0] | ((Halves)four)[1]) == 0;
}
