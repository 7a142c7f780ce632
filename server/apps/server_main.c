// sortie-server: the dedicated server.
#include "common/base/hash.h"
#include "common/net/rate.h"
#include "common/net/secure.h"
#include "common/net/udp.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/options.h"
#include "common/os/process.h"
#include "server/formats/atlas_file.h"
#include "server/host/host.h"
#include "server/host/ticker.h"

#include <string.h>

enum {
    FAREWELL_TICKS = 6
}; // long enough for a goodbye to be sent again if it is lost

typedef struct Settings {
    const char *bind, *map, *world, *save_path, *password_path, *bans_path;
    bool new_game;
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

static void describe_start(const World *world, const Log *log) {
    const Sim *sim = world_sim(world, world_desc(world)->atlas->start);
    const Level *level = sim_level(sim);
    for (int i = 0; i < level->object_count; i++) {
        if (level->objects[i].family == FAMILY_SPAWN) {
            return;
        }
    }
    log_line(log, LOG_INFO,
             "%s has no spawn, so squads start in the largest free region, at (%g, %g)",
             level->name, sim_next_spawn(sim).x, sim_next_spawn(sim).y);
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
    describe_start(host_world(host), log);
    printf("listening on %s\n", address_text(bound).text);
    fflush(stdout);
    serve(host, settings->seconds, log);
    return host_destroy(host) ? EXIT_OK : EXIT_FAILED;
}

// A world is known by where it is, so two that have one name do not share a save. NULL is the
// shipped one, which keeps its save wherever it is installed.
static bool find_usual_save(const char *source, Path *path, Error *error) {
    if (!source || strcmp(source, "arena") == 0) {
        return path_in_data_folder(path, source ? "saves/arena.sqlite" : "saves/campaign.sqlite",
                                   error);
    }
    Path place;
    Path name;
    return path_resolve(&place, source, error) &&
           path_format(&name, error, "saves/%.64s-%012llx.sqlite", path_file_name(place.text),
                       (unsigned long long)(hash_text(HASH_START, place.text) >> 16)) &&
           path_in_data_folder(path, name.text, error);
}

static int open_save_and_host(Settings *settings, Address bound) {
    HostDesc *host = &settings->host;
    Path usual;
    Path old = {""};
    Saved saved;
    Error error;
    const char *path = settings->save_path ? settings->save_path : usual.text;
    if ((!settings->save_path && !find_usual_save(settings->world, &usual, &error)) ||
        (settings->new_game && !store_set_aside(path, &old, &error)) ||
        !(host->store = store_open(path, host->seed, &saved, &error))) {
        return log_exit(&host->log, &error, EXIT_BAD_INPUT);
    }
    if (old.text[0]) {
        log_line(&host->log, LOG_INFO, "the old save is kept as %s", old.text);
    }
    log_line(&host->log, LOG_INFO, "the save is %s", path);
    host->saved = &saved;
    int status = host_game(settings, bound);
    host->saved = NULL;
    store_close(host->store);
    return status;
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
    int status = open_save_and_host(settings, bound);
    transport_destroy(settings->host.transport);
    return status;
}

static bool load_world(Settings *settings, Atlas *atlas, Error *error) {
    const Log *log = &settings->host.log;
    if (settings->world && settings->map) {
        return FAIL(error, "give --world or --map, not both");
    }
    if (settings->world && !folder_exists(settings->world)) {
        return FAIL(error, "%s: there is no such folder", settings->world);
    }
    if (settings->map && strcmp(settings->map, "arena") != 0 && folder_exists(settings->map)) {
        return FAIL(error, "%s: not a regular file; for a folder of maps, give --world",
                    settings->map);
    }
    Findings findings = {0};
    settings->world = settings->world ? settings->world : settings->map;
    Path shipped;
    bool ok = settings->world
                  ? atlas_load_path(settings->world, log, atlas, &findings, error)
                  : path_beside_program(&shipped, "../share/sortie/campaign", error) &&
                        atlas_load(&(AtlasDesc){.folder = shipped.text}, atlas, &findings, error);
    findings_log(&findings, log);
    findings_free(&findings);
    return ok;
}

static int run(Settings settings) {
    char password[MAX_PASSWORD_BYTES + 1] = "";
    Atlas atlas = {0};
    Error error;
    process_return_freed_memory();
    bool ok = (!settings.password_path ||
               password_load(settings.password_path, password, sizeof password, &error)) &&
              load_world(&settings, &atlas, &error);
    settings.host.atlas = &atlas;
    settings.host.password = password;
    settings.host.seed = settings.seed >= 0 ? (uint32_t)settings.seed : random_word();
    process_defer_signals();
    int status =
        ok ? listen_and_host(&settings) : log_exit(&settings.host.log, &error, EXIT_BAD_INPUT);
    atlas_free(&atlas);
    return status;
}

int main(int argc, char **argv) {
    Settings settings = {.bind = "0.0.0.0", .port = DEFAULT_PORT, .seed = -1};
    HostDesc *host = &settings.host;
    *host = (HostDesc){.rules = rules_default(),
                       .max_clients = DEFAULT_MAX_CLIENTS,
                       .log = log_to_stderr("sortie-server")};
    const Option options[] = {
        {"bind", "ADDR", "listen on this IPv4 address (0.0.0.0)", .text = &settings.bind},
        {"port", "N", "UDP port; 0 takes a free one (27750)", .integer = &settings.port,
         .max = UINT16_MAX},
        {"world", "DIR", "play a folder of maps (the campaign)", .text = &settings.world},
        {"map", "MAP", "play one map: a file, or the word arena", .text = &settings.map},
        {"save", "FILE", "the save, made if missing (one for each world)",
         .text = &settings.save_path},
        {"new-game", NULL, "set the save aside and start afresh", .flag = &settings.new_game},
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
        {"seed", "N", "seed the simulation, and a new save's loot (at random)",
         .integer = &settings.seed, .max = INT32_MAX},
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
