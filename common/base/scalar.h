// Arithmetic on plain numbers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// An empty array may be NULL, to which C does not allow even zero to be added.
#define END_OF(items, count) ((count) > 0 ? (items) + (count) : (items))

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high) {
    return int_min(int_max(value, low), high);
}

static inline int int_sign(int value) {
    return (value > 0) - (value < 0);
}

static inline float float_min(float a, float b) {
    return a < b ? a : b;
}

static inline float float_max(float a, float b) {
    return a > b ? a : b;
}

static inline float float_clamp(float value, float low, float high) {
    return float_min(float_max(value, low), high);
}

// These three round without a call into libm. The value must fit an int.
static inline int floor_to_int(float value) {
    int whole = (int)value;
    return whole - ((float)whole > value);
}

static inline int ceil_to_int(float value) {
    return -floor_to_int(-value);
}

static inline int round_to_int(float value) {
    return floor_to_int(value + 0.5f);
}

// Four numbers worked on at once, with whatever vector instructions the compiler has for it.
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
