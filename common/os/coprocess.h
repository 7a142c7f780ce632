// A shell command whose input and output are this program's to write and read.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/os/clock.h"

// Zeroed is none.
typedef struct Coprocess {
    int id;
    int to, from; // pipes
} Coprocess;

// It shares this program's standard error. Call process_defer_signals first.
bool coprocess_start(Coprocess *coprocess, const char *command, Error *error);

// Waits at most that long to do either of two things: send some of `unsent`, which is taken off its
// front, or add to `received`, unless that is NULL. False if it has closed a pipe that is needed.
bool coprocess_exchange(Coprocess *coprocess, Buffer *unsent, Buffer *received, Micros patience);

// Ends its input, gives it that long to finish, and kills it with all that it has started.
void coprocess_end(Coprocess *coprocess, Micros patience);
