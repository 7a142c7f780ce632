// The server's log, which strangers must not be able to flood.
#pragma once

#include "common/net/rate.h"
#include "common/os/log.h"

typedef struct Logbook {
    Log log; // for lines that no peer can cause
    Bucket lines;
} Logbook;

// Logs something that a peer caused, unless peers have been causing too many lines.
void logbook_note(Logbook *logbook, Micros now, const char *format, ...) PRINTF_LIKE(3);
