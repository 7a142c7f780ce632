#include "server/host/admin/monitor.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "common/net/sockets.h"

#include <microhttpd.h>
#include <pthread.h>
#include <string.h>

#define STALLED_AFTER (2 * SECOND)

enum {
    MAX_CONNECTIONS = 32,
    IDLE_SECONDS = 10
};

struct Monitor {
    struct MHD_Daemon *daemon;
    pthread_mutex_t lock; // guards the rest
    Figures figures;
    Micros published_at;
};

static void write_head(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_format(out, "# HELP sortie_%s %s\n# TYPE sortie_%s %s\n", name, help, name, type);
}

static void write_value(Buffer *out, const char *name, const char *help, double value) {
    write_head(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    buffer_format(out, "sortie_%s %.15g\n", name, value);
}

static void write_histogram(Buffer *out, const char *name, const char *help,
                            const Histogram *histogram) {
    write_head(out, name, "histogram", help);
    unsigned long long count = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->counts[i];
        buffer_format(out, "sortie_%s_bucket{le=\"%g\"} %llu\n", name,
                      micros_to_seconds(histogram_bound(i)), count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    buffer_format(out,
                  "sortie_%s_bucket{le=\"+Inf\"} %llu\nsortie_%s_sum %.6f\nsortie_%s_count %llu\n",
                  name, count, name, micros_to_seconds(histogram->sum), name, count);
}

static void write_shared_metrics(Buffer *out, const Figures *figures) {
    write_value(out, "lease_held", "1 while this server has its lease.", !figures->has_no_lease);
    write_value(out, "leases_lost_total", "Times that its lease ran out.",
                (double)figures->leases_lost);
    write_value(out, "servers", "Servers that share the world.", figures->servers);
    write_value(out, "maps_owned", "Maps that are this server's.", figures->maps_owned);
    write_value(out, "handovers_total", "Squads handed over to other servers.",
                (double)figures->handovers);
}

static void write_metrics(Buffer *out, const Figures *figures) {
    static const char *const REASONS[GOODBYE_REASON_COUNT] = {
        NULL,       "version", "full",       "password", "banned", "name",
        "replaced", "limit",   "misbehaved", NULL,       "kicked"};
    write_histogram(out, "tick_duration_seconds", "Time that a tick takes.", &figures->tick_times);
    write_value(out, "ticks_skipped_total", "Ticks written off after running late.",
                (double)figures->ticks_skipped);
    write_value(out, "snapshot_rate_hertz", "Snapshots a second; lowered under overload.",
                figures->snapshot_rate);
    write_value(out, "players", "Connected players and spectators.", figures->players);
    write_value(out, "entities", "Soldiers and targets on the maps in play.", figures->entities);
    write_value(out, "maps", "Maps in play.", figures->maps);
    write_value(out, "path_backlog", "Path searches that are waiting or under way.",
                figures->path_backlog);
    write_value(out, "scripts_stopped", "Maps whose script, or a part of it, has been stopped.",
                figures->stopped_scripts);
    write_value(out, "send_failures_total", "Datagrams that the system would not send.",
                (double)figures->sends_failed);
    write_value(out, "snapshots_total", "Snapshots sent.", (double)figures->snapshots);
    write_value(out, "sent_bytes_total", "UDP payload sent.", (double)figures->bytes_sent);
    write_value(out, "received_bytes_total", "UDP payload received.",
                (double)figures->bytes_received);
    write_value(out, "packet_loss_ratio", "Share of players' packets lost, averaged over them.",
                figures->loss);
    write_head(out, "refusals_total", "counter", "Clients sent away, by reason.");
    for (int reason = 0; reason < GOODBYE_REASON_COUNT; reason++) {
        if (REASONS[reason]) {
            buffer_format(out, "sortie_refusals_total{reason=\"%s\"} %llu\n", REASONS[reason],
                          (unsigned long long)figures->refusals[reason]);
        }
    }
    write_histogram(out, "commit_duration_seconds", "Time that a write to the save takes.",
                    &figures->commit_times);
    write_value(out, "commit_failures_total", "Writes to the save that failed.",
                (double)figures->commit_failures);
    if (figures->is_shared) {
        write_shared_metrics(out, figures);
    }
}

static unsigned write_page(Monitor *monitor, const char *path, Buffer *out) {
    pthread_mutex_lock(&monitor->lock);
    Figures figures = monitor->figures;
    Micros quiet = clock_now() - monitor->published_at;
    pthread_mutex_unlock(&monitor->lock);
    if (strcmp(path, "/metrics") == 0) {
        write_metrics(out, &figures);
        return MHD_HTTP_OK;
    }
    if (strcmp(path, "/healthz") == 0) {
        const char *trouble = quiet > STALLED_AFTER  ? "the tick has stalled"
                              : figures.has_no_lease ? "it has no lease"
                                                     : NULL;
        buffer_format(out, "%s\n", trouble ? trouble : "ok");
        return trouble ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK;
    }
    buffer_format(out, "%s", "there are /metrics and /healthz\n");
    return MHD_HTTP_NOT_FOUND;
}

static enum MHD_Result answer(void *monitor, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **state) {
    (void)version, (void)upload, (void)upload_size, (void)state;
    Buffer page = {0};
    unsigned status = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0
                          ? write_page(monitor, path, &page)
                          : MHD_HTTP_METHOD_NOT_ALLOWED;

    struct MHD_Response *response =
        MHD_create_response_from_buffer(page.size, page.bytes, MHD_RESPMEM_MUST_COPY);
    buffer_free(&page);
    MHD_add_response_header(response, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

Monitor *monitor_open(Address *address, Error *error) {
    Monitor *monitor = ALLOC(Monitor, 1);
    pthread_mutex_init(&monitor->lock, NULL);
    monitor->published_at = clock_now();
    struct sockaddr_in place = {
        .sin_family = AF_INET, .sin_port = htons(address->port), .sin_addr.s_addr = address->host};
    monitor->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, address->port, NULL, NULL, answer, monitor,
        MHD_OPTION_SOCK_ADDR, &place, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!monitor->daemon) {
        error_format(error, "cannot serve metrics on %s: is the port in use?",
                     address_text(*address).text);
        free(monitor);
        return NULL;
    }
    address->port = MHD_get_daemon_info(monitor->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return monitor;
}

void monitor_close(Monitor *monitor) {
    if (monitor) {
        MHD_stop_daemon(monitor->daemon);
        pthread_mutex_destroy(&monitor->lock);
        free(monitor);
    }
}

void monitor_publish(Monitor *monitor, const Figures *figures) {
    pthread_mutex_lock(&monitor->lock);
    monitor->figures = *figures;
    monitor->published_at = clock_now();
    pthread_mutex_unlock(&monitor->lock);
}
