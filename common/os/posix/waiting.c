#include "common/os/waiting.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>

bool waiting_start_thread(pthread_t *thread, void *(*run)(void *context), void *context) {
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    bool ok = pthread_create(thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return ok;
}

bool waiting_for_change(pthread_cond_t *changed, pthread_mutex_t *lock, Micros until) {
    struct timespec time = {.tv_sec = until / SECOND, .tv_nsec = until % SECOND * 1000};
    return pthread_cond_clockwait(changed, lock, CLOCK_MONOTONIC, &time) == 0;
}

void waiting_for_room(int file) {
    poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
}

// It looks once even if the time is past, since this process may be the one that was held up.
bool readiness_wait(int socket, bool or_written, Micros until) {
    struct pollfd wanted = {socket, (short)(POLLIN | (or_written ? POLLOUT : 0)), 0};
    int ready;
    do {
        Micros left = until - clock_now();
        ready = poll(&wanted, 1, left > 0 ? (int)(left / MILLISECOND) + 1 : 0);
    } while (ready < 0 && errno == EINTR);
    return ready != 0;
}
