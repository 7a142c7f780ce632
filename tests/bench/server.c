// A real server's processor time and memory: empty, and with a thousand real bots.
#include "common/base/tick.h"
#include "tests/bench/bare_enet.h"
#include "tests/bench/bench.h"
#include "tests/bench/probe.h"
#include "tests/support/check.h"

enum {
    BOTS = 1000,
    SNAPSHOT_RATE = 15,
    ROOMS = 16,
    WARM_UP_SECONDS = 10,
    SECONDS = 30,
    TURNS = 41, // of a second
    CHURN_MINUTES = 20,
    SETTLING_MINUTES = 5,
    STAY_SECONDS = 120,
};

// Counts that only go up.
typedef struct Totals {
    double seconds, cpu_seconds, ticks, timely_ticks, snapshots, bytes;
} Totals;

static Totals totals_since(const Subject *subject, Totals then) {
    return (Totals){micros_to_seconds(clock_now()) - then.seconds,
                    probe_cpu_seconds(subject->server.id) - then.cpu_seconds,
                    subject_metric(subject, "tick_duration_seconds_count") +
                        subject_metric(subject, "ticks_skipped_total") - then.ticks,
                    subject_metric(subject, "tick_duration_seconds_bucket{le=\"0.033\"}") -
                        then.timely_ticks,
                    subject_metric(subject, "snapshots_total") - then.snapshots,
                    subject_metric(subject, "sent_bytes_total") - then.bytes};
}

static Totals watch(const Subject *subject, int seconds) {
    Totals before = totals_since(subject, (Totals){0});
    clock_sleep_until(clock_deadline(seconds));
    return totals_since(subject, before);
}

static double late_ticks(Totals totals) {
    return 100 * fmax(0, 1 - totals.timely_ticks / totals.ticks);
}

Buffer bench_rooms_as_text(int rooms) {
    Level level = bench_rooms(rooms);
    int pitch = level.width / rooms;
    Buffer map = {0};
    for (int i = 0; i < level.width * level.height; i++) {
        int x = i % level.width;
        bool is_diagonal = x % pitch == i / level.width % pitch;
        buffer_append(&map,
                      level.tiles[i]                   ? "#"
                      : is_diagonal && x % pitch == 4  ? "S"
                      : is_diagonal && x % pitch == 10 ? "T"
                                                       : ".",
                      1);
        buffer_append(&map, "\n", x == level.width - 1);
    }
    level_free(&level);
    return map;
}

static void start_thousand(Subject *subject, int stay) {
    Buffer map = bench_rooms_as_text(ROOMS);
    subject_start(subject, &map, SNAPSHOT_RATE);
    subject_send_bots(subject, BOTS, stay);
    clock_sleep_until(clock_deadline(WARM_UP_SECONDS));
    buffer_free(&map);
}

// The two run side by side, so that whatever the machine does to one second it does to both. Each
// cost is for the snapshots that were really sent.
static void race_bare_enet(Table *table, const Subject *subject, int size) {
    Bare bare = bare_enet_start(BOTS, SNAPSHOT_RATE, size);
    Turn turns[TURNS];
    for (Turn *turn = turns; turn < turns + TURNS; turn++) {
        double before = probe_cpu_seconds(bare.server);
        Totals totals = watch(subject, 1);
        *turn = (Turn){totals.cpu_seconds * SECOND * SNAPSHOT_RATE / totals.snapshots,
                       (probe_cpu_seconds(bare.server) - before) * SECOND / totals.seconds / BOTS};
    }
    bare_enet_stop(bare);
    char what[96];
    snprintf(what, sizeof what, "a client's second, of 1,000, beside bare ENet sending %d B", size);
    table_add_turns(table, what, turns, TURNS, "us", 2.5);
}

void bench_thousand(Table *table) {
    Subject subject;
    start_thousand(&subject, 0);
    Totals alone = watch(&subject, SECONDS);
    race_bare_enet(table, &subject, (int)(alone.bytes / alone.snapshots));
    double shortfall = fmax(0, 1 - alone.snapshots / alone.seconds / BOTS / SNAPSHOT_RATE);
    table_add_limit(table, "  of one core", 100 * alone.cpu_seconds / alone.seconds, 100, "%");
    table_add_limit(table, "  ticks that take over 33 ms", late_ticks(alone), 1, "%");
    table_add_limit(table, "  snapshots short of 15 a second", 100 * shortfall, 0.5, "%");
    table_add_limit(table, "  memory", probe_memory(subject.server.id), 256, "MiB");
    subject_stop(&subject);
}

void bench_churn(Table *table) {
    Subject subject;
    start_thousand(&subject, STAY_SECONDS);
    Totals before = totals_since(&subject, (Totals){0});
    double settled = 0;
    double most = 0;
    for (int minute = 1; minute <= CHURN_MINUTES; minute++) {
        Totals totals = watch(&subject, 60);
        double memory = probe_memory(subject.server.id);
        fprintf(stderr, "churn: minute %d: %.1f MiB, %.0f players, %.0f%% of a core\n", minute,
                memory, subject_metric(&subject, "players"),
                100 * totals.cpu_seconds / totals.seconds);
        settled = minute == SETTLING_MINUTES ? memory : settled;
        most = fmax(most, memory);
    }
    table_add_limit(table, "memory with 1,000 bots leaving and joining for 20 minutes", most, 256,
                    "MiB");
    table_add_target(table, "  at the end, beside after 5 minutes", probe_memory(subject.server.id),
                     settled, "MiB", 1.05);
    table_add_limit(table, "  ticks that take over 33 ms",
                    late_ticks(totals_since(&subject, before)), 1, "%");
    subject_stop(&subject);
}

void bench_empty(Table *table) {
    Subject subject;
    subject_start(&subject, NULL, 0);
    Totals totals = watch(&subject, 10);
    table_add_limit(table, "an empty server, of one core",
                    100 * totals.cpu_seconds / totals.seconds, 1, "%");
    table_add_limit(table, "  memory", probe_memory(subject.server.id), 20, "MiB");
    subject_stop(&subject);
}
