#include "common/net/local.h"

#include "common/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define PATIENCE (5 * SECOND) // for a caller to ask, and again to read the answer

enum {
    BACKLOG = 16,
    CHUNK = 65536,
    ANSWER_SECONDS = 120
};

typedef enum Phase {
    PHASE_READING,
    PHASE_THINKING,
    PHASE_WRITING,
} Phase;

struct Local {
    Path path;
    int listener, caller; // the second is negative while there is none
    Phase phase;
    Micros deadline;
    Buffer bytes;
    size_t written;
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
    local->caller = -1;
    local->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (path_format(&local->path, error, "%s", path) && clear_the_way(path, error) &&
        ((fchmod(local->listener, 0600) == 0 && attach(local->listener, path, true) &&
          listen(local->listener, BACKLOG) == 0) ||
         FAIL(error, "%s: %s", path, strerror(errno)))) {
        return local;
    }
    close(local->listener);
    free(local);
    return NULL;
}

static void hang_up(Local *local) {
    if (local->caller >= 0) {
        close(local->caller);
    }
    local->caller = -1;
    buffer_free(&local->bytes);
}

void local_close(Local *local) {
    if (local) {
        hang_up(local);
        unlink(local->path.text);
        close(local->listener);
        free(local);
    }
}

static void take_caller(Local *local, Micros now) {
    struct ucred who;
    socklen_t size = sizeof who;
    local->caller = accept4(local->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    local->phase = PHASE_READING;
    local->deadline = now + PATIENCE;
    if (local->caller >= 0 &&
        (getsockopt(local->caller, SOL_SOCKET, SO_PEERCRED, &who, &size) != 0 ||
         (who.uid != geteuid() && who.uid != 0))) {
        hang_up(local);
    }
}

// One who was interrupted while waiting their turn no longer wants it done.
static bool has_given_up(int caller) {
    struct pollfd request = {.fd = caller};
    return poll(&request, 1, 0) > 0 && (request.revents & POLLHUP);
}

static bool read_question(Local *local) {
    ssize_t got = recv(local->caller, buffer_reserve(&local->bytes, MAX_QUESTION_BYTES),
                       MAX_QUESTION_BYTES, 0);
    local->bytes.size += got > 0 ? (size_t)got : 0;
    if (got == 0 || (got < 0 && errno != EAGAIN) || local->bytes.size > MAX_QUESTION_BYTES ||
        has_given_up(local->caller)) {
        hang_up(local);
    } else if (memchr(local->bytes.bytes, '\n', local->bytes.size)) {
        local->phase = PHASE_THINKING;
        return true;
    }
    return false;
}

static void write_answer(Local *local) {
    ssize_t sent = send(local->caller, local->bytes.bytes + local->written,
                        local->bytes.size - local->written, MSG_NOSIGNAL);
    local->written += sent > 0 ? (size_t)sent : 0;
    if (local->written == local->bytes.size || (sent < 0 && errno != EAGAIN)) {
        hang_up(local);
    }
}

bool local_poll(Local *local, Micros now, Bytes *question) {
    if (local->caller >= 0 && local->phase != PHASE_THINKING && now > local->deadline) {
        hang_up(local);
    }
    if (local->caller < 0) {
        take_caller(local, now);
    }
    if (local->caller >= 0 && local->phase == PHASE_WRITING) {
        write_answer(local);
    }
    bool is_asked = local->caller >= 0 && local->phase == PHASE_READING && read_question(local);
    *question = buffer_bytes(&local->bytes);
    return is_asked;
}

void local_answer(Local *local, Micros now, Bytes answer) {
    local->phase = PHASE_WRITING;
    local->deadline = now + PATIENCE;
    local->bytes.size = local->written = 0;
    buffer_append(&local->bytes, answer.data, answer.size);
    write_answer(local);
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
