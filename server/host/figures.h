// What a running server counts, for its operator.
#pragma once

#include "common/os/clock.h"
#include "protocol/codec/message.h"

enum {
    HISTOGRAM_BOUNDS = 11
};

typedef struct Histogram {
    uint64_t counts[HISTOGRAM_BOUNDS + 1]; // up to each bound, and past the last
    Micros sum;
} Histogram;

static inline Micros histogram_bound(int index) {
    static const int MILLISECONDS[HISTOGRAM_BOUNDS] = {1, 2, 5, 10, 15, 20, 25, 33, 50, 100, 1000};
    return MILLISECONDS[index] * MILLISECOND;
}

static inline void histogram_add(Histogram *histogram, Micros time) {
    int index = 0;
    while (index < HISTOGRAM_BOUNDS && time > histogram_bound(index)) {
        index++;
    }
    histogram->counts[index]++;
    histogram->sum += time;
}

typedef struct Figures {
    Histogram tick_times, commit_times;
    uint64_t ticks_skipped, commit_failures, snapshots, sends_failed, bytes_sent, bytes_received;
    uint64_t refusals[GOODBYE_REASON_COUNT];
    int players, entities, maps, snapshot_rate, path_backlog, stopped_scripts;
    float loss;

    bool is_shared, has_no_lease; // the rest are for a shared save
    int servers, maps_owned;
    uint64_t handovers, leases_lost;
} Figures;
