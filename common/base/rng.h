// SplitMix64: any seed is a good one, and the whole state is one word. Not for secrets.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Rng {
    uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng) {
    uint64_t mixed = rng->state += 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return mixed ^ (mixed >> 31);
}

// From 0 to bound - 1.
static inline int rng_below(Rng *rng, int bound) {
    return (int)(((rng_next(rng) >> 32) * (uint64_t)bound) >> 32);
}

static inline float rng_between(Rng *rng, float low, float high) {
    return low + (high - low) * ((float)(rng_next(rng) >> 40) / 16777216.0f);
}

static inline bool rng_chance(Rng *rng, float probability) {
    return rng_between(rng, 0, 1) < probability;
}
