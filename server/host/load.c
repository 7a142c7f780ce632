// Shedding load. A late tick slows the game for everyone, while fewer snapshots
// only add a little delay, so those go first.
#include "server/host/state.h"

enum {
    LOWEST_SNAPSHOT_RATE = 5,
    CALM_SECONDS = 5, // before the rate goes back up
};

// As shares of the time. Raising the rate by half from below the second does not pass the first.
#define OVERLOADED 0.9
#define AT_EASE 0.55

static void set_snapshot_rate(Host *host, int rate, double busy) {
    Load *load = &host->load;
    if (rate == host->snapshot_rate) {
        return;
    }
    log_line(&host->log, rate < host->snapshot_rate ? LOG_WARNING : LOG_INFO,
             "%sticks take %.0f%% of the time; the snapshot rate is now %d a second, of %d",
             rate < host->snapshot_rate ? "overloaded: " : "", 100 * busy, rate, load->wanted_rate);
    host->snapshot_rate = rate;
    load->calm_seconds = 0;
    host_broadcast(host, &(Message){MESSAGE_RATE, .snapshot_rate = (uint32_t)rate});
}

// It judges each second by the clock, however few ticks that held. The longest is left out: one
// stall is not overload, and fewer snapshots would not have helped.
void host_note_tick(Host *host, Micros duration, int64_t skipped) {
    Load *load = &host->load;
    Micros allowed = SECOND / TICKS_PER_SECOND + 1;
    histogram_add(&host->figures.tick_times, duration);
    host->figures.ticks_skipped += (uint64_t)skipped;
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
        int lowered = int_min(host->snapshot_rate * 2 / 3, (int)(host->snapshot_rate / busy));
        set_snapshot_rate(host, int_max(lowered, int_min(LOWEST_SNAPSHOT_RATE, load->wanted_rate)),
                          busy);
    } else if (load->calm_seconds >= CALM_SECONDS) {
        set_snapshot_rate(host, int_min((host->snapshot_rate * 3 + 1) / 2, load->wanted_rate),
                          busy);
    }
}
