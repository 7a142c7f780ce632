#include "common/os/waiting.h"

bool waiting_start_thread(pthread_t *thread, void *(*run)(void *context), void *context) {
    return pthread_create(thread, NULL, run, context) == 0;
}

bool waiting_for_change(pthread_cond_t *changed, pthread_mutex_t *lock, Micros until) {
    Micros left = until - clock_now();
    struct timespec span = {.tv_sec = left / SECOND, .tv_nsec = (long)(left % SECOND * 1000)};
    return left > 0 && pthread_cond_timedwait_relative_np(changed, lock, &span) == 0;
}

void waiting_for_room(int file) {
    (void)file;
    clock_sleep_until(clock_now() + MILLISECOND);
}
