// When each tick is due, and shedding load. Times are counted from the start, so rounding never
// builds up into drift. A late tick slows the game for everyone, while fewer snapshots only add a
// little delay, so those go first.
#pragma once

#include "common/base/tick.h"
#include "common/os/clock.h"
#include "common/os/log.h"
#include "server/host/figures.h"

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

typedef struct Load {
    int snapshot_rate, wanted_rate; // a second
    Micros elapsed, busy, longest;  // in the last so many ticks
    int ticks, calm_seconds;
    Histogram tick_times;
    uint64_t ticks_skipped;
} Load;

static inline Load load_make(int snapshot_rate) {
    return (Load){.snapshot_rate = snapshot_rate, .wanted_rate = snapshot_rate};
}

// It may change the snapshot rate.
void load_note_tick(Load *load, Micros duration, int64_t skipped, const Log *log);
