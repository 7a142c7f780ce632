// Time in microseconds from an arbitrary start. It never goes back.
#pragma once

#include <stdint.h>

typedef int64_t Micros;

#define MILLISECOND INT64_C(1000)
#define SECOND INT64_C(1000000)

Micros clock_now(void);

// The processor time that this process has used.
Micros clock_cpu(void);

// Returns at once if that time has passed.
void clock_sleep_until(Micros time);

static inline double micros_to_seconds(Micros time) {
    return (double)time / (double)SECOND;
}

// When something that starts now and lasts `seconds` ends. Zero seconds means never.
static inline Micros clock_deadline(double seconds) {
    return seconds > 0 ? clock_now() + (Micros)(seconds * (double)SECOND) : INT64_MAX;
}
