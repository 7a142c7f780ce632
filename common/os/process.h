// The running process: its signals, its limits and its standard input.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/os/clock.h"

// Holds SIGINT, SIGTERM and SIGHUP back, to be asked about at a convenient time, and turns a closed
// pipe or a file size limit into an ordinary write error. Call it before starting any worker.
void process_defer_signals(void);
bool process_should_stop(void);

// Tells systemd, if it started the process and is listening: "READY=1" or "STOPPING=1".
void process_tell_supervisor(const char *state);

// Raises the limit on open files to `count`, if it is lower.
bool process_allow_open_files(int count, Error *error);

// The user's login name, or "player".
const char *process_user_name(void);

// That it may run on.
int process_count_cores(void);

// Appends what standard input has ready, up to 4 KiB, waiting at most that long. False at its end.
bool process_read_input(Buffer *input, Micros patience);
