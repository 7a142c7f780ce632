#include "client/core/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RARE 1e-4          // a run of losses less likely than this is not worth waiting for
#define LOSS_MEMORY 200    // snapshots
#define MOST_BEND 0.15     // of normal speed; more would be seen
#define SETTLE_SECONDS 0.6 // an error shrinks by e in this time, so it never overshoots
#define JUMP_SECONDS 0.4   // further behind than this, catching up would take too long

Timeline timeline_make(uint32_t tick_rate, uint32_t snapshot_rate) {
    Timeline timeline = {.ticks_per_second = tick_rate};
    timeline_set_snapshot_rate(&timeline, snapshot_rate);
    return timeline;
}

void timeline_set_snapshot_rate(Timeline *timeline, uint32_t snapshot_rate) {
    timeline->interval = ceil(timeline->ticks_per_second / snapshot_rate);
}

static double own_clock(const Timeline *timeline, Micros now) {
    return micros_to_seconds(now - timeline->origin) * timeline->ticks_per_second;
}

// In ticks: one interval to have something to move towards, and more for those that may be lost.
static double cushion_of(const Timeline *timeline) {
    double lost_in_a_row = timeline->loss > RARE ? log(RARE) / log(fmin(timeline->loss, 0.5)) : 0;
    return (1.4 + fmax(1.2, fmin(lost_in_a_row, 3.1))) * timeline->interval;
}

static void note_loss(Timeline *timeline, int gap_ticks) {
    double lost = fmin(floor((gap_ticks - 1) / timeline->interval), 4);
    timeline->loss += (lost - (lost + 1) * timeline->loss) / LOSS_MEMORY;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void note_lateness(Timeline *timeline, Micros now) {
    // Of several read at one moment, only the newest says anything about the network: the others
    // may have been lying in the socket while this program was stalled.
    timeline->sample_count += timeline->sample_count == 0 || now != timeline->last_arrival;
    timeline->lateness[(timeline->sample_count - 1) % TIMELINE_SAMPLES] =
        own_clock(timeline, now) - timeline->newest;
    if (timeline->sample_count > 2 * TIMELINE_SAMPLES) {
        timeline->sample_count -= TIMELINE_SAMPLES;
    }
    timeline->last_arrival = now;
    double sorted[TIMELINE_SAMPLES];
    int count = int_min(timeline->sample_count, TIMELINE_SAMPLES);
    memcpy(sorted, timeline->lateness, sizeof sorted);
    qsort(sorted, (size_t)count, sizeof *sorted, compare_doubles);
    timeline->usual_lateness = sorted[count * 9 / 10];
}

void timeline_on_snapshot(Timeline *timeline, Tick tick, Micros now) {
    if (!timeline->started) {
        timeline->started = true;
        timeline->origin = timeline->last_frame = now;
        timeline->shown = -cushion_of(timeline);
    } else if (tick_is_after(tick, timeline->newest_tick)) {
        note_loss(timeline, ticks_between(timeline->newest_tick, tick));
        timeline->newest += ticks_between(timeline->newest_tick, tick);
    } else {
        return;
    }
    timeline->newest_tick = tick;
    note_lateness(timeline, now);
}

void timeline_advance(Timeline *timeline, Micros now) {
    if (!timeline->started) {
        return;
    }
    double elapsed = own_clock(timeline, now) - own_clock(timeline, timeline->last_frame);
    timeline->last_frame = now;
    double cushion = cushion_of(timeline);
    double wanted = own_clock(timeline, now) - timeline->usual_lateness - cushion;
    double behind = (wanted - timeline->shown - elapsed) / timeline->ticks_per_second;
    double step = elapsed * (1 + fmax(-MOST_BEND, fmin(behind / SETTLE_SECONDS, MOST_BEND)));
    // Running out of snapshots, it slows down smoothly instead of stopping dead at the newest.
    double ahead = timeline->newest - timeline->shown;
    timeline->shown += fmin(step, ahead * (1 - exp(-1.5 * elapsed / timeline->interval)));

    double catch_up = fmin(wanted, timeline->newest - cushion);
    if (catch_up - timeline->shown > JUMP_SECONDS * timeline->ticks_per_second ||
        elapsed > JUMP_SECONDS * timeline->ticks_per_second) {
        timeline->shown = fmax(timeline->shown, catch_up);
    }
}
