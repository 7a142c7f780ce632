// The clock that the picture runs on: the server's ticks, far enough in the past that there is
// nearly always a later snapshot to move towards. It never runs backwards. When the network or the
// clocks change, it bends its speed a little instead of jumping.
#pragma once

#include "common/base/tick.h"
#include "common/os/clock.h"

enum {
    TIMELINE_SAMPLES = 64
};

// Times on it are in ticks since the first snapshot, so they do not wrap.
typedef struct Timeline {
    double ticks_per_second, interval; // the latter in ticks, between snapshots
    bool started;
    Micros origin, last_arrival, last_frame;
    Tick newest_tick;
    double newest, shown;

    double lateness[TIMELINE_SAMPLES]; // of recent snapshots: arrival on our clock, less their tick
    int sample_count;
    double usual_lateness; // that nine in ten beat
    double loss;           // the share of snapshots that lately did not come, or came out of order
} Timeline;

Timeline timeline_make(uint32_t tick_rate, uint32_t snapshot_rate);

void timeline_set_snapshot_rate(Timeline *timeline, uint32_t snapshot_rate);

// Snapshots come in order of tick; one that does not is ignored.
void timeline_on_snapshot(Timeline *timeline, Tick tick, Micros now);

// Moves `shown` on to the frame at `now`.
void timeline_advance(Timeline *timeline, Micros now);

static inline double timeline_time_of(const Timeline *timeline, Tick tick) {
    return timeline->newest - ticks_between(tick, timeline->newest_tick);
}

// How far the picture is behind the newest snapshot, in seconds.
static inline double timeline_delay(const Timeline *timeline) {
    return (timeline->newest - timeline->shown) / timeline->ticks_per_second;
}
