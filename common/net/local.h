// Questions and answers over a Unix socket that only its owner, or root, can use. A question is one
// line, and its answer ends with the connection. Callers are served in turn, and nothing waits.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/os/clock.h"

enum {
    MAX_QUESTION_BYTES = 16384
};

typedef struct Local Local;

// Replaces a socket that nobody listens on, and nothing else. NULL on failure.
Local *local_listen(const char *path, Error *error);
void local_close(Local *local); // and removes the socket; NULL is none

// Call it often. Once it has given a question, it gives no more until that one is answered.
bool local_poll(Local *local, Micros now, Bytes *question);
void local_answer(Local *local, Micros now, Bytes answer);

// The caller's side, which waits.
bool local_ask(const char *path, Bytes question, Buffer *answer, Error *error);
