#include "common/os/clock.h"

#include <errno.h>
#include <time.h>

static Micros read_clock(clockid_t which) {
    struct timespec time;
    clock_gettime(which, &time);
    return time.tv_sec * SECOND + time.tv_nsec / 1000;
}

Micros clock_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

Micros clock_cpu(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void clock_sleep_until(Micros time) {
    struct timespec until = {.tv_sec = (time_t)(time / SECOND), .tv_nsec = time % SECOND * 1000};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
}
