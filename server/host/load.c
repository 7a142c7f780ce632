#include "server/host/load.h"

enum {
    LOWEST_SNAPSHOT_RATE = 5,
    CALM_SECONDS = 5, // before the rate goes back up
};

// As shares of the time. Raising the rate by half from below the second does not pass the first.
#define OVERLOADED 0.9
#define AT_EASE 0.55

static void set_snapshot_rate(Load *load, const Log *log, int rate, double busy) {
    if (rate == load->snapshot_rate) {
        return;
    }
    log_line(log, rate < load->snapshot_rate ? LOG_WARNING : LOG_INFO,
             "%sticks take %.0f%% of the time; the snapshot rate is now %d a second, of %d",
             rate < load->snapshot_rate ? "overloaded: " : "", 100 * busy, rate, load->wanted_rate);
    load->snapshot_rate = rate;
    load->calm_seconds = 0;
}

// It judges each second by the clock, however few ticks that held. The longest is left out: one
// stall is not overload, and fewer snapshots would not have helped.
void load_note_tick(Load *load, Micros duration, int64_t skipped, const Log *log) {
    Micros allowed = SECOND / TICKS_PER_SECOND + 1;
    histogram_add(&load->tick_times, duration);
    load->ticks_skipped += (uint64_t)skipped;
    load->busy += duration;
    load->elapsed += duration > allowed ? duration : allowed;
    load->longest = duration > load->longest ? duration : load->longest;
    if (++load->ticks < 2 || load->elapsed < SECOND) {
        return;
    }
    double busy = (double)(load->busy - load->longest) / (double)((load->ticks - 1) * allowed);
    load->busy = load->elapsed = load->longest = load->ticks = 0;
    load->calm_seconds = busy < AT_EASE ? load->calm_seconds + 1 : 0;
    if (busy > OVERLOADED) {
        int lowered = int_min(load->snapshot_rate * 2 / 3, (int)(load->snapshot_rate / busy));
        set_snapshot_rate(load, log,
                          int_max(lowered, int_min(LOWEST_SNAPSHOT_RATE, load->wanted_rate)), busy);
    } else if (load->calm_seconds >= CALM_SECONDS) {
        set_snapshot_rate(load, log, int_min((load->snapshot_rate * 3 + 1) / 2, load->wanted_rate),
                          busy);
    }
}
