// Lines for the person who runs a program. Each is one line of plain text, whatever goes into it.
#pragma once

#include "common/base/error.h"
#include "common/os/spool.h"

#include <stdio.h>

typedef enum LogLevel {
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

extern const char *const LOG_LEVEL_NAMES[LOG_ERROR + 1];

typedef enum LogForm {
    LOG_PLAIN, // for a program that someone is watching
    LOG_TIMED,
    LOG_JSON,
} LogForm;

// A zeroed Log says nothing.
typedef struct Log {
    FILE *stream;
    const char *program;
    LogLevel least;
    LogForm form;
    Spool *spool; // if there is one, lines go through it and not straight to the stream
    Buffer *kept; // in place of a stream: they are added to this, while it is under 1 MiB
} Log;

static inline Log log_to_stderr(const char *program) {
    return (Log){stderr, .program = program};
}

void log_line(const Log *log, LogLevel level, const char *format, ...) PRINTF_LIKE(3);

// What every program's main returns.
enum {
    EXIT_OK = 0,
    EXIT_FAILED = 1,
    EXIT_BAD_INPUT = 2
};

// Logs the error and returns `status`, for main to return in turn. For an error that may pass it
// returns EXIT_FAILED, which tells a supervisor to try again.
int log_exit(const Log *log, const Error *error, int status);
