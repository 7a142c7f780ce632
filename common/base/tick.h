// The simulation's clock. A tick counter wraps, so ticks are compared only through these functions.
#pragma once

#include "common/base/scalar.h"

#define TICKS_PER_SECOND 30

#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)

typedef uint32_t Tick;

// How many ticks `later` is after `earlier`; negative if it is before. Right up to 2^31 apart.
static inline int32_t ticks_between(Tick earlier, Tick later) {
    return (int32_t)(later - earlier);
}

static inline bool tick_is_after(Tick tick, Tick other) {
    return ticks_between(other, tick) > 0;
}

static inline int ticks_from_seconds(float seconds) {
    return round_to_int(seconds * TICKS_PER_SECOND);
}
