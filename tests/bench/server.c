// A real server's processor time and memory: empty, and with a thousand real bots.
#include "client/core/session.h"
#include "common/base/tick.h"
#include "tests/bench/bare.h"
#include "tests/bench/bench.h"
#include "tests/bench/probe.h"
#include "tests/support/check.h"

enum {
    BOTS = 1000,
    SNAPSHOT_RATE = 15,
    ROOMS = 16,
    WARM_UP_SECONDS = 10,
    TURNS = 3,
    SECONDS = 10, // of each turn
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

static void start_thousand(Subject *subject, const char *programs, int stay) {
    Buffer map = bench_rooms_as_text(ROOMS);
    subject_start(subject, programs, &map, SNAPSHOT_RATE);
    subject_send_bots(subject, BOTS, stay);
    clock_sleep_until(clock_deadline(WARM_UP_SECONDS));
    buffer_free(&map);
}

// One server's turn, with its own bots and nothing else running.
typedef struct Serving {
    Totals totals;
    double snapshot_cost, snapshot_bytes, memory;
} Serving;

static Serving serve_thousand(const char *programs) {
    Subject subject;
    start_thousand(&subject, programs, 0);
    Totals totals = watch(&subject, SECONDS);
    Serving serving = {totals, totals.cpu_seconds * SECOND / totals.snapshots,
                       totals.bytes / totals.snapshots, probe_memory(subject.server.id)};
    subject_stop(&subject);
    return serving;
}

static void add_limits(Table *table, const Serving *servings) {
    Totals all = {0};
    double memory = 0;
    for (const Serving *serving = servings; serving < servings + TURNS; serving++) {
        all.seconds += serving->totals.seconds;
        all.cpu_seconds += serving->totals.cpu_seconds;
        all.ticks += serving->totals.ticks;
        all.timely_ticks += serving->totals.timely_ticks;
        all.snapshots += serving->totals.snapshots;
        memory = fmax(memory, serving->memory);
    }
    double shortfall = fmax(0, 1 - all.snapshots / all.seconds / BOTS / SNAPSHOT_RATE);
    table_add_limit(table, "  of one core", 100 * all.cpu_seconds / all.seconds, 100, "%");
    table_add_limit(table, "  ticks that take over 33 ms", late_ticks(all), 1, "%");
    table_add_limit(table, "  snapshots short of 15 a second", 100 * shortfall, 0.5, "%");
    table_add_limit(table, "  memory", memory, 256, "MiB");
}

void bench_thousand(Table *table) {
    Serving ours[TURNS];
    Turn costs[TURNS];
    Turn bytes[TURNS];
    Turn enet[TURNS];
    Turn floor[TURNS];
    for (int i = 0; i < TURNS; i++) {
        Serving theirs = table->against ? serve_thousand(table->against) : (Serving){0};
        ours[i] = serve_thousand(NULL);
        costs[i] = (Turn){ours[i].snapshot_cost, theirs.snapshot_cost};
        bytes[i] = (Turn){ours[i].snapshot_bytes, theirs.snapshot_bytes};
        Traffic traffic = {BOTS, SNAPSHOT_RATE, (int)ours[i].snapshot_bytes,
                           ACK_TICKS * SNAPSHOT_RATE / TICKS_PER_SECOND};
        enet[i] = (Turn){ours[i].snapshot_cost * SNAPSHOT_RATE, bare_enet_cost(traffic, SECONDS)};
        floor[i] = (Turn){enet[i].measured, bare_socket_cost(traffic, SECONDS)};
    }
    table_add_turns(table, "a client's second, of 1,000, beside bare ENet", enet, TURNS, "us", 2.5);
    table_add_turns(table, "  beside sendmmsg and recvmmsg", floor, TURNS, "us", NO_TARGET);
    add_limits(table, ours);
    table_add_against(table, "  a snapshot", costs, TURNS, "us", 0.8);
    table_add_against(table, "  its size", bytes, TURNS, "B", 1.1);
}

void bench_churn(Table *table) {
    Subject subject;
    start_thousand(&subject, NULL, STAY_SECONDS);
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
    subject_start(&subject, NULL, NULL, 0);
    Totals totals = watch(&subject, 10);
    table_add_limit(table, "an empty server, of one core",
                    100 * totals.cpu_seconds / totals.seconds, 1, "%");
    table_add_limit(table, "  memory", probe_memory(subject.server.id), 20, "MiB");
    subject_stop(&subject);
}
