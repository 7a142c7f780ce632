// Standard input, a line at a time.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/os/clock.h"

enum {
    MAX_INPUT_LINE_BYTES = 65536
};

// Zeroed is ready. Release with lines_free.
typedef struct Lines {
    Buffer input;
    size_t taken;                   // of that
    int number;                     // of the last line given, from 1
    bool is_overlong, was_overlong; // the line that has not ended yet, and the last one given
    bool has_ended;
} Lines;

// Waits at most that long for more. Returns whether any came.
bool lines_read(Lines *lines, Micros patience);

// In place of that, for input from elsewhere: gives the buffer to append it to.
Buffer *lines_make_room(Lines *lines);

// Gives the next whole line, without its end. It is good until the next read.
bool lines_next(Lines *lines, Bytes *line);

// Fails if the last line given was too long, and so is not all there.
bool lines_check_length(const Lines *lines, Error *error);

void lines_free(Lines *lines);
