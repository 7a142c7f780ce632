#include "common/os/readiness.h"

#include <errno.h>
#include <poll.h>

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
