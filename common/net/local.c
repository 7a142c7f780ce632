#include "common/net/local.h"

#include "common/os/file.h"
#include "common/os/system_error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define PATIENCE (5 * SECOND) // for a caller to ask, and again to read more of the answer

enum {
    CHUNK = 65536,
    ANSWER_SECONDS = 120
};

typedef enum Phase {
    PHASE_FREE,
    PHASE_READING,
    PHASE_ASKED,
    PHASE_TAKEN,
    PHASE_WRITING,
} Phase;

typedef struct Caller {
    Phase phase;
    int socket;
    Micros deadline;
    Buffer bytes;
    size_t written;
} Caller;

struct Local {
    Path path;
    int listener;
    Caller callers[MAX_CALLERS];
};

// A socket's address holds only 108 bytes, so a longer path goes by way of its open folder.
static bool attach(int socket, const char *path, bool binds) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    Path above;
    Error too_long;
    bool fits = strlen(path) < sizeof address.sun_path;
    int folder = !fits && path_beside(&above, path, ".", &too_long)
                     ? open(above.text, O_PATH | O_CLOEXEC)
                     : -1;
    int length = fits ? snprintf(address.sun_path, sizeof address.sun_path, "%s", path)
                      : snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s",
                                 folder, path_file_name(path));
    errno = ENAMETOOLONG;
    bool ok = length < (int)sizeof address.sun_path &&
              (binds ? bind(socket, (struct sockaddr *)&address, sizeof address)
                     : connect(socket, (struct sockaddr *)&address, sizeof address)) == 0;
    int cause = errno;
    file_unlock(folder);
    errno = cause;
    return ok;
}

static bool clear_the_way(const char *path, Error *error) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return true;
    }
    if (!S_ISSOCK(status.st_mode)) {
        return FAIL(error, "%s: this is not a socket, so it will not be replaced", path);
    }
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool is_stale = !attach(probe, path, false) && errno == ECONNREFUSED;
    close(probe);
    return is_stale ? file_remove(path, error)
                    : FAIL(error, "%s: another server is listening here", path);
}

// The file takes the socket's mode, so it is never open to others, even for a moment.
Local *local_listen(const char *path, Error *error) {
    Local *local = ALLOC(Local, 1);
    local->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (path_format(&local->path, error, "%s", path) && clear_the_way(path, error) &&
        ((fchmod(local->listener, 0600) == 0 && attach(local->listener, path, true) &&
          listen(local->listener, SOMAXCONN) == 0) ||
         system_error(error, path, errno))) {
        return local;
    }
    close(local->listener);
    free(local);
    return NULL;
}

static void hang_up(Caller *caller) {
    if (caller->phase != PHASE_FREE) {
        close(caller->socket);
    }
    buffer_free(&caller->bytes);
    *caller = (Caller){0};
}

void local_close(Local *local) {
    if (local) {
        for (int i = 0; i < MAX_CALLERS; i++) {
            hang_up(&local->callers[i]);
        }
        unlink(local->path.text);
        close(local->listener);
        free(local);
    }
}

// One who was interrupted while waiting their turn no longer wants it done.
static bool has_given_up(const Caller *caller) {
    struct pollfd request = {.fd = caller->socket};
    return poll(&request, 1, 0) > 0 && (request.revents & POLLHUP);
}

static void read_question(Caller *caller) {
    ssize_t got = recv(caller->socket, buffer_reserve(&caller->bytes, MAX_QUESTION_BYTES),
                       MAX_QUESTION_BYTES, 0);
    caller->bytes.size += got > 0 ? (size_t)got : 0;
    if (got == 0 || (got < 0 && errno != EAGAIN) || caller->bytes.size > MAX_QUESTION_BYTES ||
        has_given_up(caller)) {
        hang_up(caller);
    } else if (memchr(caller->bytes.bytes, '\n', caller->bytes.size)) {
        caller->phase = PHASE_ASKED;
    }
}

static void write_answer(Caller *caller) {
    ssize_t sent = send(caller->socket, caller->bytes.bytes + caller->written,
                        caller->bytes.size - caller->written, MSG_NOSIGNAL);
    if (sent > 0) {
        caller->written += (size_t)sent;
        caller->deadline = clock_now() + PATIENCE;
    }
    if (caller->written == caller->bytes.size || (sent < 0 && errno != EAGAIN)) {
        hang_up(caller);
    }
}

// NULL if every place has someone who is being served.
static Caller *find_place(Local *local) {
    Caller *silent = NULL;
    for (Caller *caller = local->callers; caller < local->callers + MAX_CALLERS; caller++) {
        if (caller->phase == PHASE_FREE) {
            return caller;
        }
        if (caller->phase == PHASE_READING && (!silent || caller->deadline < silent->deadline)) {
            silent = caller;
        }
    }
    return silent;
}

static bool take_call(Local *local, Micros now) {
    Caller *place = find_place(local);
    int socket = place ? accept4(local->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC) : -1;
    if (socket < 0) {
        return false;
    }
    hang_up(place);
    *place = (Caller){PHASE_READING, socket, .deadline = now + PATIENCE};
    struct ucred who;
    socklen_t size = sizeof who;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &who, &size) != 0 ||
        (who.uid != geteuid() && who.uid != 0)) {
        hang_up(place);
    }
    return true;
}

void local_pump(Local *local, Micros now) {
    for (int calls = 0; calls < MAX_CALLERS / 2 && take_call(local, now); calls++) {
    }
    for (Caller *caller = local->callers; caller < local->callers + MAX_CALLERS; caller++) {
        bool is_late = (caller->phase == PHASE_READING || caller->phase == PHASE_WRITING) &&
                       now > caller->deadline;
        if (is_late || (caller->phase == PHASE_ASKED && has_given_up(caller))) {
            hang_up(caller);
        } else if (caller->phase == PHASE_READING) {
            read_question(caller);
        } else if (caller->phase == PHASE_WRITING) {
            write_answer(caller);
        }
    }
}

void local_write_until(Local *local, Micros time) {
    for (;;) {
        struct pollfd readers[MAX_CALLERS];
        nfds_t count = 0;
        for (Caller *caller = local->callers; caller < local->callers + MAX_CALLERS; caller++) {
            if (caller->phase == PHASE_WRITING) {
                readers[count++] = (struct pollfd){.fd = caller->socket, .events = POLLOUT};
                write_answer(caller);
            }
        }
        int milliseconds = (int)((time - clock_now()) / MILLISECOND);
        if (count == 0 || milliseconds <= 0 || poll(readers, count, milliseconds) <= 0) {
            return;
        }
    }
}

bool local_question(const Local *local, int caller, Bytes *question) {
    *question = buffer_bytes(&local->callers[caller].bytes);
    return local->callers[caller].phase == PHASE_ASKED;
}

void local_take(Local *local, int caller) {
    local->callers[caller].phase = PHASE_TAKEN;
}

void local_answer(Local *local, int caller, Buffer answer) {
    Caller *asker = &local->callers[caller];
    buffer_free(&asker->bytes);
    *asker = (Caller){PHASE_WRITING, asker->socket, clock_now() + PATIENCE, .bytes = answer};
    write_answer(asker);
}

bool local_ask(const char *path, Bytes question, Buffer *answer, Error *error) {
    int server = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval patience = {.tv_sec = ANSWER_SECONDS};
    setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    ssize_t got = attach(server, path, false) && send(server, question.data, question.size,
                                                      MSG_NOSIGNAL) == (ssize_t)question.size
                      ? 1
                      : -1;
    while (got > 0 && (got = recv(server, buffer_reserve(answer, CHUNK), CHUNK, 0)) > 0) {
        answer->size += (size_t)got;
    }
    const char *why = got == 0 || errno == ECONNRESET || errno == EPIPE
                          ? "the server hung up; only its owner may use it"
                      : errno == ENOENT || errno == ECONNREFUSED ? "no server is listening here"
                      : errno == EAGAIN                          ? "the server does not answer"
                                                                 : strerror(errno);
    close(server);
    return (got == 0 && answer->size > 0) || FAIL(error, "%s: %s", path, why);
}
