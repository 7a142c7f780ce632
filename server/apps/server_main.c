// sortie-server: the dedicated server.
#include "common/net/rate.h"
#include "common/net/secure.h"
#include "common/net/udp.h"
#include "common/os/file.h"
#include "common/os/options.h"
#include "common/os/process.h"
#include "server/formats/map_file.h"
#include "server/formats/map_report.h"
#include "server/host/host.h"
#include "server/host/ticker.h"

enum {
    FAREWELL_TICKS = 6
}; // long enough for a goodbye to be sent again if it is lost

typedef struct Settings {
    const char *bind, *map, *password_path, *bans_path;
    int port, seed;
    double seconds;
    HostDesc host;
} Settings;

static void serve(Host *host, double seconds, const Log *log) {
    Ticker ticker = {.start = clock_now()};
    Micros end = clock_deadline(seconds);
    Bucket warnings = {0};
    for (int farewell = 0; farewell < FAREWELL_TICKS;) {
        clock_sleep_until(ticker_due(&ticker));
        if (farewell > 0 || process_should_stop() || clock_now() >= end) {
            host_shut_down(host);
            farewell++;
        }
        host_tick(host, clock_now());
        int64_t skipped = ticker_advance(&ticker, clock_now());
        if (skipped > 0 && bucket_take(&warnings, (Rate){1, 5 * SECOND}, clock_now())) {
            log_line(log, LOG_WARNING, "running late; skipped %lld ticks", (long long)skipped);
        }
    }
}

static void describe_map(const Level *level, const Sim *sim, const char *path, const Log *log) {
    map_log_warnings(level, path, log);
    if (level->wall_rule[0]) {
        log_line(log, LOG_INFO, "%s: %d walls (rule: %s)", path, map_count_tiles(level, TILE_WALL),
                 level->wall_rule);
    }
    for (int i = 0; i < level->object_count; i++) {
        if (level_object_is(&level->objects[i], "spawn")) {
            return;
        }
    }
    log_line(log, LOG_INFO,
             "%s has no spawn, so squads start in the largest free region, at (%g, %g)", path,
             sim_next_spawn(sim).x, sim_next_spawn(sim).y);
}

static int host_game(Settings *settings, Address bound) {
    const Log *log = &settings->host.log;
    Error error;
    Host *host = host_create(&settings->host, &error);
    if (!host) {
        return log_exit(log, &error, EXIT_BAD_INPUT);
    }
    if (settings->bans_path && !host_load_bans(host, settings->bans_path, &error)) {
        host_destroy(host);
        return log_exit(log, &error, EXIT_BAD_INPUT);
    }
    describe_map(settings->host.level, host_sim(host), settings->map, log);
    printf("listening on %s\n", address_text(bound).text);
    fflush(stdout);
    serve(host, settings->seconds, log);
    return host_destroy(host) ? EXIT_OK : EXIT_FAILED;
}

static int listen_and_host(Settings *settings) {
    const Log *log = &settings->host.log;
    ListenDesc listen = {.max_clients = settings->host.max_clients,
                         .limits_loopback = settings->host.limits_loopback,
                         .log = *log};
    Path key_path;
    KeyPair identity;
    Address bound;
    Error error;
    if (!address_resolve(settings->bind, settings->port, &listen.address, &error) ||
        !path_in_data_folder(&key_path, "server.key", &error) ||
        !key_pair_load(key_path.text, &identity, log, &error)) {
        return log_exit(log, &error, EXIT_BAD_INPUT);
    }
    Transport *udp = udp_listen(&listen, &bound, &error);
    if (!udp) {
        return log_exit(log, &error, EXIT_FAILED);
    }
    log_line(log, LOG_INFO, "this server's key is %s", key_text(&identity.public_key).text);
    settings->host.transport = secure_server(udp, &identity);
    int status = host_game(settings, bound);
    transport_destroy(settings->host.transport);
    return status;
}

static int run(Settings settings) {
    char password[MAX_PASSWORD_BYTES + 1] = "";
    Level level;
    Error error;
    if ((settings.password_path &&
         !password_load(settings.password_path, password, sizeof password, &error)) ||
        !map_load(settings.map, &level, &error)) {
        return log_exit(&settings.host.log, &error, EXIT_BAD_INPUT);
    }
    settings.host.level = &level;
    settings.host.password = password;
    settings.host.seed = settings.seed >= 0 ? (uint32_t)settings.seed : random_word();
    process_defer_signals();
    int status = listen_and_host(&settings);
    level_free(&level);
    return status;
}

int main(int argc, char **argv) {
    Settings settings = {.bind = "0.0.0.0", .map = "arena", .port = DEFAULT_PORT, .seed = -1};
    HostDesc *host = &settings.host;
    *host = (HostDesc){.rules = rules_default(),
                       .max_clients = DEFAULT_MAX_CLIENTS,
                       .log = log_to_stderr("sortie-server")};
    const Option options[] = {
        {"bind", "ADDR", "listen on this IPv4 address (0.0.0.0)", .text = &settings.bind},
        {"port", "N", "UDP port; 0 takes a free one (27750)", .integer = &settings.port,
         .max = UINT16_MAX},
        {"map", "MAP", "a map file, or the word arena (arena)", .text = &settings.map},
        {"max-clients", "N", "players at once (128)", .integer = &host->max_clients, .min = 1,
         .max = MAX_CLIENTS},
        {"max-per-address", "N", "players from one address (16)", .integer = &host->max_per_address,
         .min = 1, .max = MAX_CLIENTS},
        {"limit-loopback", NULL, "apply the limits by address to loopback too",
         .flag = &host->limits_loopback},
        {"snapshot-rate", "HZ", "snapshots a second (30)", .integer = &host->snapshot_rate,
         .min = 1, .max = TICKS_PER_SECOND},
        {"password-file", "FILE", "ask for the password on this file's first line",
         .text = &settings.password_path},
        {"ban-file", "FILE", "turn away the keys listed in this file", .text = &settings.bans_path},
        {"record", "FILE", "write a recording", .text = &host->record_path},
        {"seed", "N", "seed the simulation (at random)", .integer = &settings.seed,
         .max = INT32_MAX},
        {"seconds", "N", "stop after this long", .number = &settings.seconds, .min = 0.001,
         .max = 1e9},
    };
    const Command command = {"sortie-server",
                             "[OPTIONS]",
                             "Runs the game for clients and bots to join.",
                             "sortie-server --bind 127.0.0.1 --port 27750 --map arena",
                             options,
                             COUNT_OF(options),
                             0};
    Operands operands;
    int status;
    return options_parse(&command, argc, argv, &operands, &status) ? run(settings) : status;
}
