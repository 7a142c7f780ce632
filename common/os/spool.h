// Writing to a file or a pipe without ever waiting for it: a thread does the waiting.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"
#include "common/os/clock.h"

typedef struct Spool Spool;

// Each holds back up to `limit` bytes. One on a standard stream goes on after a failure, as a log
// should. One on a file stops at the first, so that the file has no gap.
Spool *spool_to_stdout(size_t limit);
Spool *spool_to_stderr(size_t limit);

// Makes or empties the file. NULL on failure, as for a pipe that nobody has opened to read.
Spool *spool_to_file(const char *path, size_t limit, Error *error);

// Copies the bytes, or turns them all away and says why. Any thread may call it.
bool spool_add(Spool *spool, Bytes bytes, Error *error);

// How many additions were turned away, once there is room again; and then it counts afresh.
int spool_take_dropped(Spool *spool);

// Waits at most `patience` until all has been written, and says whether it has.
bool spool_drain(Spool *spool, Micros patience, Error *error);

// Gives up what is still unwritten. NULL is none.
void spool_close(Spool *spool);
