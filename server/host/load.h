// Shedding load. A late tick slows the game for everyone, while fewer snapshots only add a little
// delay, so those go first.
#pragma once

#include "common/os/log.h"
#include "server/host/figures.h"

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
