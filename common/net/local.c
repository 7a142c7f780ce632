#include "common/net/local.h"

#include "common/net/wire.h"

#include <errno.h>
#include <string.h>

#define PATIENCE (5 * SECOND) // for a caller to ask, and again to read more of the answer

enum {
    CHUNK = 65536,
    ANSWER_SECONDS = 120
};

typedef enum CallPhase {
    PHASE_FREE,
    PHASE_READING,
    PHASE_ASKED,
    PHASE_TAKEN,
    PHASE_WRITING,
} CallPhase;

typedef struct LocalCall {
    CallPhase phase;
    Wire wire;
    Micros deadline;
    Buffer bytes;
    size_t written;
} LocalCall;

struct Local {
    Exchange *exchange;
    LocalCall callers[MAX_CALLERS];
};

Local *local_listen(const char *path, Error *error) {
    Exchange *exchange = exchange_open(path, error);
    if (!exchange) {
        return NULL;
    }
    Local *local = ALLOC(Local, 1);
    local->exchange = exchange;
    return local;
}

static void hang_up(LocalCall *caller) {
    if (caller->phase != PHASE_FREE) {
        wire_close(caller->wire);
    }
    buffer_free(&caller->bytes);
    *caller = (LocalCall){0};
}

void local_close(Local *local) {
    if (local) {
        for (int i = 0; i < MAX_CALLERS; i++) {
            hang_up(&local->callers[i]);
        }
        exchange_close(local->exchange);
        free(local);
    }
}

// One who was interrupted while waiting their turn no longer wants it done.
static void read_question(LocalCall *caller) {
    int got = wire_read(caller->wire, buffer_reserve(&caller->bytes, MAX_QUESTION_BYTES),
                        MAX_QUESTION_BYTES);
    caller->bytes.size += got > 0 ? (size_t)got : 0;
    if (got == 0 || (got < 0 && errno != EAGAIN) || caller->bytes.size > MAX_QUESTION_BYTES ||
        wire_is_cut(caller->wire)) {
        hang_up(caller);
    } else if (memchr(caller->bytes.bytes, '\n', caller->bytes.size)) {
        caller->phase = PHASE_ASKED;
    }
}

static void write_answer(LocalCall *caller) {
    int sent = wire_write(caller->wire, bytes_after(buffer_bytes(&caller->bytes), caller->written));
    if (sent > 0) {
        caller->written += (size_t)sent;
        caller->deadline = clock_now() + PATIENCE;
    }
    if (caller->written == caller->bytes.size || (sent < 0 && errno != EAGAIN)) {
        hang_up(caller);
    }
}

// NULL if every place has someone who is being served.
static LocalCall *find_place(Local *local) {
    LocalCall *silent = NULL;
    for (LocalCall *caller = local->callers; caller < local->callers + MAX_CALLERS; caller++) {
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
    LocalCall *place = find_place(local);
    Wire wire;
    if (!place || !exchange_accept(local->exchange, &wire)) {
        return false;
    }
    hang_up(place);
    *place = (LocalCall){PHASE_READING, wire, .deadline = now + PATIENCE};
    if (!wire_is_trusted(wire)) {
        hang_up(place);
    }
    return true;
}

void local_pump(Local *local, Micros now) {
    for (int calls = 0; calls < MAX_CALLERS / 2 && take_call(local, now); calls++) {
    }
    for (LocalCall *caller = local->callers; caller < local->callers + MAX_CALLERS; caller++) {
        bool is_late = (caller->phase == PHASE_READING || caller->phase == PHASE_WRITING) &&
                       now > caller->deadline;
        if (is_late || (caller->phase == PHASE_ASKED && wire_is_cut(caller->wire))) {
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
        Wire readers[MAX_CALLERS];
        int count = 0;
        for (LocalCall *caller = local->callers; caller < local->callers + MAX_CALLERS; caller++) {
            if (caller->phase == PHASE_WRITING) {
                readers[count++] = caller->wire;
                write_answer(caller);
            }
        }
        int milliseconds = (int)((time - clock_now()) / MILLISECOND);
        if (count == 0 || milliseconds <= 0 || !wires_wait_for_room(readers, count, milliseconds)) {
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
    LocalCall *asker = &local->callers[caller];
    buffer_free(&asker->bytes);
    *asker = (LocalCall){PHASE_WRITING, asker->wire, clock_now() + PATIENCE, .bytes = answer};
    write_answer(asker);
}

bool local_ask(const char *path, Bytes question, Buffer *answer, Error *error) {
    Wire server;
    int got = wire_dial(path, ANSWER_SECONDS, &server) &&
                      wire_write(server, question) == (int)question.size
                  ? 1
                  : -1;
    while (got > 0 && (got = wire_read(server, buffer_reserve(answer, CHUNK), CHUNK)) > 0) {
        answer->size += (size_t)got;
    }
    const char *why = got == 0 || errno == ECONNRESET || errno == EPIPE
                          ? "the server hung up; only its owner may use it"
                      : errno == ENOENT || errno == ECONNREFUSED ? "no server is listening here"
                      : errno == EAGAIN                          ? "the server does not answer"
                                                                 : strerror(errno);
    wire_close(server);
    return (got == 0 && answer->size > 0) || FAIL(error, "%s: %s", path, why);
}
