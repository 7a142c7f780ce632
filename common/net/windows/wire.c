#include "common/net/wire.h"

#include "common/base/hash.h"
#include "common/os/clock.h"
#include "common/os/file.h"
#include "common/os/system_error.h"
#include "common/os/windows/win32.h"

#include <errno.h>
#include <stdio.h>

enum {
    PIPE_BYTES = 65536,
    MOST_AT_ONCE = 4096, // a pipe that may not wait takes a write whole or not at all
};

typedef struct PipeName {
    char text[48];
} PipeName;

// Each caller takes the instance that is waiting, and another is made for the next.
struct Exchange {
    PipeName name;
    HANDLE waiting;
};

static bool name_pipe(const char *path, PipeName *name, Error *error) {
    Path above;
    Path folder;
    if (!path_beside(&above, path, ".", error) || !path_resolve(&folder, above.text, error)) {
        return false;
    }
    snprintf(
        name->text, sizeof name->text, "\\\\.\\pipe\\sortie-%016llx",
        (unsigned long long)hash_text(hash_text(HASH_START, folder.text), path_file_name(path)));
    return true;
}

static HANDLE make_instance(const PipeName *name, DWORD first) {
    SECURITY_ATTRIBUTES attributes = win32_private();
    HANDLE pipe =
        CreateNamedPipeA(name->text, PIPE_ACCESS_DUPLEX | first,
                         PIPE_TYPE_BYTE | PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS,
                         PIPE_UNLIMITED_INSTANCES, PIPE_BYTES, PIPE_BYTES, 0, &attributes);
    bool ok = pipe != INVALID_HANDLE_VALUE || win32_fail();
    LocalFree(attributes.lpSecurityDescriptor);
    return ok ? pipe : NULL;
}

Exchange *exchange_open(const char *path, Error *error) {
    PipeName name;
    if (!name_pipe(path, &name, error)) {
        return NULL;
    }
    bool is_taken = WaitNamedPipeA(name.text, 1);
    HANDLE pipe = is_taken ? NULL : make_instance(&name, FILE_FLAG_FIRST_PIPE_INSTANCE);
    if (!pipe) {
        if (is_taken || errno == EACCES) {
            error_format(error, "%s: another server is listening here", path);
        } else {
            system_error(error, path, errno);
        }
        return NULL;
    }
    Exchange *exchange = ALLOC(Exchange, 1);
    *exchange = (Exchange){name, pipe};
    return exchange;
}

void exchange_close(Exchange *exchange) {
    CloseHandle(exchange->waiting);
    free(exchange);
}

// One who has come and gone is taken too, to be hung up on.
bool exchange_accept(Exchange *exchange, Wire *wire) {
    bool is_called = !ConnectNamedPipe(exchange->waiting, NULL) &&
                     (GetLastError() == ERROR_PIPE_CONNECTED || GetLastError() == ERROR_NO_DATA);
    HANDLE next = is_called ? make_instance(&exchange->name, 0) : NULL;
    if (next) {
        *wire = (Wire){.pipe = exchange->waiting};
        exchange->waiting = next;
    }
    return next != NULL;
}

// Nobody else can open the pipe.
bool wire_is_trusted(Wire wire) {
    return wire.pipe != NULL;
}

bool wire_dial(const char *path, int patience_seconds, Wire *wire) {
    PipeName name;
    *wire = (Wire){.pipe = INVALID_HANDLE_VALUE, .patience_seconds = patience_seconds};
    if (!name_pipe(path, &name, &(Error){0})) {
        return false;
    }
    do { // the server may learn who is calling, but not act as them
        wire->pipe = CreateFileA(name.text, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                                 SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, NULL);
    } while (wire->pipe == INVALID_HANDLE_VALUE && GetLastError() == ERROR_PIPE_BUSY &&
             WaitNamedPipeA(name.text, 1000 * (DWORD)patience_seconds));
    return wire->pipe != INVALID_HANDLE_VALUE || win32_fail();
}

// Unlike disconnecting, this leaves what was written there to be read.
void wire_close(Wire wire) {
    CloseHandle(wire.pipe);
}

int wire_read(Wire wire, uint8_t *bytes, int capacity) {
    Micros end = clock_now() + wire.patience_seconds * SECOND;
    for (DWORD count; PeekNamedPipe(wire.pipe, NULL, 0, NULL, &count, NULL);
         clock_sleep_until(clock_now() + MILLISECOND)) {
        if (count > 0) {
            return ReadFile(wire.pipe, bytes, (DWORD)capacity, &count, NULL) ? (int)count : 0;
        }
        if (clock_now() >= end) {
            errno = EAGAIN;
            return -1;
        }
    }
    return 0;
}

int wire_write(Wire wire, Bytes bytes) {
    size_t total = 0;
    for (DWORD sent = 1; sent > 0 && total < bytes.size; total += sent) {
        size_t left = bytes.size - total;
        if (!WriteFile(wire.pipe, bytes.data + total,
                       (DWORD)(left < MOST_AT_ONCE ? left : MOST_AT_ONCE), &sent, NULL)) {
            errno = EPIPE;
            return -1;
        }
    }
    errno = EAGAIN;
    return total > 0 ? (int)total : -1;
}

bool wire_is_cut(Wire wire) {
    return !PeekNamedPipe(wire.pipe, NULL, 0, NULL, NULL, NULL);
}

// There is no way to ask, so it pauses and lets them be tried.
bool wires_wait_for_room(const Wire *wires, int count, int milliseconds) {
    (void)wires, (void)count;
    clock_sleep_until(clock_now() + MILLISECOND);
    return milliseconds > 1;
}
