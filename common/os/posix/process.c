#include "common/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <malloc.h>
#include <poll.h>
#include <pwd.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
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
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) { // as by nohup
        sigaddset(&stops, SIGHUP);
    }
    sigprocmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool process_should_stop(void) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM) ||
           sigismember(&pending, SIGHUP);
}

// A name that starts with @ is an abstract socket's, which starts with a zero.
void process_tell_supervisor(const char *state) {
    const char *name = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t size = name ? strlen(name) : 0;
    if (size == 0 || size >= sizeof address.sun_path) {
        return;
    }
    memcpy(address.sun_path, name, size);
    address.sun_path[0] = (char)(name[0] == '@' ? '\0' : name[0]);
    int line = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    sendto(line, state, strlen(state), 0, (struct sockaddr *)&address,
           (socklen_t)(offsetof(struct sockaddr_un, sun_path) + size));
    close(line);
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

int process_count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

const char *process_user_name(void) {
    const char *name = getenv("LOGNAME");
    if (name && name[0]) {
        return name;
    }
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_name : "player";
}

bool process_read_input(Buffer *input, Micros patience) {
    struct pollfd request = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&request, 1, (int)(patience / MILLISECOND)) <= 0) {
        return true;
    }
    ssize_t got = read(STDIN_FILENO, buffer_reserve(input, INPUT_CHUNK), INPUT_CHUNK);
    input->size += got > 0 ? (size_t)got : 0;
    return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

int hush_begin(void) {
    int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (kept >= 0 && nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
    }
    if (nowhere >= 0) {
        close(nowhere);
    }
    return kept;
}

void hush_end(int kept) {
    if (kept >= 0) {
        dup2(kept, STDERR_FILENO);
        close(kept);
    }
}

void *plain_locale_begin(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void plain_locale_end(void *kept) {
    freelocale(uselocale(kept));
}

void pages_return_when_freed(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
#endif
}

void pages_trim(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void pages_shed(void *block, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t before = -(uintptr_t)block % page;
    if (size >= before + page) {
        madvise((char *)block + before, (size - before) / page * page, MADV_DONTNEED);
    }
}
