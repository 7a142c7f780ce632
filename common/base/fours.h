// Four numbers worked on at once. The compiler picks the instructions, and each lane is rounded as
// the same sum would be by itself, so results are the same on any processor.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Wholes __attribute__((vector_size(16))); // a comparison gives all ones, or zero

// As float_min.
static inline Floats floats_min(Floats a, Floats b) {
    Wholes is_less = a < b;
    return (Floats)(((Wholes)a & is_less) | ((Wholes)b & ~is_less));
}

static inline bool wholes_all(Wholes truths) {
    typedef uint64_t Halves __attribute__((vector_size(16)));
    return (((Halves)truths)[0] & ((Halves)truths)[1]) == UINT64_MAX;
}
