#include "common/net/wire.h"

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

struct Exchange {
    Path path;
    int listener;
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
Exchange *exchange_open(const char *path, Error *error) {
    Exchange *exchange = ALLOC(Exchange, 1);
    exchange->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (path_format(&exchange->path, error, "%s", path) && clear_the_way(path, error) &&
        ((fchmod(exchange->listener, 0600) == 0 && attach(exchange->listener, path, true) &&
          listen(exchange->listener, SOMAXCONN) == 0) ||
         system_error(error, path, errno))) {
        return exchange;
    }
    close(exchange->listener);
    free(exchange);
    return NULL;
}

void exchange_close(Exchange *exchange) {
    unlink(exchange->path.text);
    close(exchange->listener);
    free(exchange);
}

bool exchange_accept(Exchange *exchange, Wire *wire) {
    wire->socket = accept4(exchange->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    return wire->socket >= 0;
}

bool wire_is_trusted(Wire wire) {
    struct ucred who;
    socklen_t size = sizeof who;
    return getsockopt(wire.socket, SOL_SOCKET, SO_PEERCRED, &who, &size) == 0 &&
           (who.uid == geteuid() || who.uid == 0);
}

bool wire_dial(const char *path, int patience_seconds, Wire *wire) {
    wire->socket = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval patience = {.tv_sec = patience_seconds};
    setsockopt(wire->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return attach(wire->socket, path, false);
}

void wire_close(Wire wire) {
    close(wire.socket);
}

int wire_read(Wire wire, uint8_t *bytes, int capacity) {
    return (int)recv(wire.socket, bytes, (size_t)capacity, 0);
}

int wire_write(Wire wire, Bytes bytes) {
    return (int)send(wire.socket, bytes.data, bytes.size, MSG_NOSIGNAL);
}

bool wire_is_cut(Wire wire) {
    struct pollfd request = {.fd = wire.socket};
    return poll(&request, 1, 0) > 0 && (request.revents & POLLHUP);
}

bool wires_wait_for_room(const Wire *wires, int count, int milliseconds) {
    struct pollfd *requests = ALLOC(struct pollfd, count);
    for (int i = 0; i < count; i++) {
        requests[i] = (struct pollfd){.fd = wires[i].socket, .events = POLLOUT};
    }
    bool has_room = poll(requests, (nfds_t)count, milliseconds) > 0;
    free(requests);
    return has_room;
}
