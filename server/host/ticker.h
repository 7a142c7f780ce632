// When each tick is due. Times are counted from the start, so rounding never builds up into drift.
#pragma once

#include "common/base/tick.h"
#include "common/os/clock.h"

// After a stall, at most this many ticks are run back to back. The rest of the time is written off:
// trying to make it all up would only make the server later still.
enum {
    MAX_CATCH_UP_TICKS = 5
};

typedef struct Ticker {
    Micros start;
    int64_t ticks; // run or written off
} Ticker;

static inline Micros ticker_due(const Ticker *ticker) {
    return ticker->start + ticker->ticks * SECOND / TICKS_PER_SECOND;
}

// Call it after running a tick. Returns how many ticks it wrote off.
static inline int64_t ticker_advance(Ticker *ticker, Micros now) {
    ticker->ticks++;
    int64_t overdue = (now - ticker_due(ticker)) * TICKS_PER_SECOND / SECOND + 1;
    int64_t written_off = overdue > MAX_CATCH_UP_TICKS ? overdue - MAX_CATCH_UP_TICKS : 0;
    ticker->ticks += written_off;
    return written_off;
}
