#include "common/os/process.h"

#include <errno.h>
#include <poll.h>
#include <pwd.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    INPUT_CHUNK = 4096
};

// A blocked signal stays pending, so the kernel keeps the flag that a handler would need a global
// for.
void process_defer_signals(void) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool process_should_stop(void) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM);
}

bool process_allow_open_files(int count, Error *error) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= (rlim_t)count) {
        return true;
    }
    limit.rlim_cur = (rlim_t)count;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           FAIL(error, "this needs %d open files, but the limit is %lu (see ulimit -Hn)", count,
                (unsigned long)limit.rlim_max);
}

const char *process_user_name(void) {
    const char *name = getenv("LOGNAME");
    if (name && name[0]) {
        return name;
    }
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_name : "player";
}

bool process_read_input(Buffer *input) {
    struct pollfd request = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&request, 1, 0) <= 0) {
        return true;
    }
    ssize_t got = read(STDIN_FILENO, buffer_reserve(input, INPUT_CHUNK), INPUT_CHUNK);
    input->size += got > 0 ? (size_t)got : 0;
    return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}
