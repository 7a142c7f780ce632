// Re-running a recording's inputs, and comparing each tick's hash with the one recorded.
#pragma once

#include "server/sim/sim.h"

typedef enum VerifyResult {
    VERDICT_SAME,
    VERDICT_DIFFERS,
    VERDICT_OTHER_VERSION, // of the simulation
    VERDICT_UNREADABLE,
} VerifyResult;

typedef struct Verification {
    int64_t ticks; // that matched
    uint64_t hash; // after the last of them
    bool was_cut;
} Verification;

// The error says what happened for any verdict but the first.
VerifyResult verify_recording(const char *path, Verification *result, Error *error);

// What a recording keeps of sim_hash.
static inline uint32_t verify_fold_hash(uint64_t hash) {
    return (uint32_t)(hash ^ hash >> 32);
}
