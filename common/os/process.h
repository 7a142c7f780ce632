// The running process: its signals, its limits, its memory and its standard streams.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/os/clock.h"

#include <stddef.h>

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

// Puts standard error aside while a library that cannot be told to keep quiet is at work. Returns
// what to end that with.
int hush_begin(void);
void hush_end(int kept);

// Has this thread read, write and sort text by the C locale, whichever one a program that embeds
// this code has chosen. Returns what to end that with.
void *plain_locale_begin(void);
void plain_locale_end(void *kept);

enum {
    LARGE_BLOCK_BYTES = 16 << 10
};

// Has large blocks go back to the system when they are freed. Left alone, glibc stops doing so once
// it has seen one freed.
void pages_return_when_freed(void);

// Gives back the pages that small blocks have left empty. It visits every free block, so it is
// for now and then.
void pages_trim(void);

// Gives the system back every whole page of a block. What they held is lost, and they cost nothing
// until they are used again.
void pages_shed(void *block, size_t size);
