// Questions and answers over a local line that only its owner, or root, can use. A question is one
// line, and its answer ends with the connection. No caller waits for another.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/os/clock.h"

#define ADMIN_SOCKET "admin.sock" // in the data folder

enum {
    MAX_QUESTION_BYTES = 16384,
    MAX_CALLERS = 64, // one more takes the place of whoever has been silent longest
};

typedef struct Local Local;

// Replaces a socket that nobody listens on, and nothing else. NULL on failure.
Local *local_listen(const char *path, Error *error);
void local_close(Local *local); // and removes the socket; NULL is none

// Takes calls, reads questions and writes answers, without waiting. Call it often.
void local_pump(Local *local, Micros now);

// Spends spare time, until that time at most, on answers that are too long to be written at once.
void local_write_until(Local *local, Micros time);

// What the caller of that number has asked, if it has and the question has not been taken.
bool local_question(const Local *local, int caller, Bytes *question);

// A caller whose question is taken keeps its number until it is answered.
void local_take(Local *local, int caller);
void local_answer(Local *local, int caller, Buffer answer); // takes the buffer over

// The caller's side, which waits.
bool local_ask(const char *path, Bytes question, Buffer *answer, Error *error);
