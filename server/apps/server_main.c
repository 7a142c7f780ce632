// sortie-server: the dedicated server.
#include "common/base/text.h"
#include "common/net/invitation.h"
#include "common/net/rate.h"
#include "common/net/secure.h"
#include "common/net/udp.h"
#include "common/os/folder.h"
#include "common/os/process.h"
#include "common/os/threads.h"
#include "server/apps/server_save.h"
#include "server/formats/map/arena.h"
#include "server/host/admin/beacon.h"
#include "server/host/admin/console.h"
#include "server/host/admin/monitor.h"
#include "server/host/load.h"
#include "server/loader/loader.h"

#include <string.h>

enum {
    PUBLISH_TICKS = 3,
    MAX_LOG_BACKLOG = 1 << 20, // bytes that nobody has read; after that, lines are dropped
    FAREWELL_TICKS = 6         // long enough for a goodbye to be sent again if it is lost
};

#define PATIENCE_WITH_THE_LOG (SECOND / 2) // before the first tick and after the last

// Each part is NULL or empty until it has been opened.
typedef struct Server {
    ServerSettings *settings;
    const Log *log;
    Path world_path;
    const char *shipped; // the world's name, if it is one of those
    Atlas atlas;
    char password[MAX_PASSWORD_BYTES + 1];
    Address bound;
    ServerSave save;
    KeyPair identity;
    Beacon *beacon;
    Monitor *monitor;
    Console *console;
    Spool *output;
    Host *host;
} Server;

// A folder of that name comes first.
static bool find_world(Server *server, Error *error) {
    const char *world = server->settings->world;
    if (server->settings->map || (world && folder_exists(world))) {
        return path_format(&server->world_path, error,
                           world && arena_is_meant(world) ? "./%s" : "%s",
                           world ? world : server->settings->map);
    }
    server->shipped = world ? world : "campaign";
    Path place;
    return path_format(&place, error, "../share/sortie/%s", server->shipped) &&
           path_beside_program(&server->world_path, place.text, error) &&
           (!world ||
            (world[0] && !strpbrk(world, "/.") && folder_exists(server->world_path.text)) ||
            FAIL(error, "%s: there is no such folder, nor a world of that name among those shipped",
                 world));
}

static bool load_world(Server *server, Error *error) {
    ServerSettings *settings = server->settings;
    if (settings->world && settings->map) {
        return FAIL(error, "give --world or --map, not both");
    }
    if (settings->map && !arena_is_meant(settings->map) && folder_exists(settings->map)) {
        return FAIL(error, "%s: not a regular file; for a folder of maps, give --world",
                    settings->map);
    }
    Findings findings = {0};
    bool ok = find_world(server, error) &&
              atlas_load_path(server->world_path.text, server->shipped ? &(Log){0} : server->log,
                              &server->atlas, &findings, error);
    findings_log(&findings, server->log);
    findings_free(&findings);
    settings->host.atlas = &server->atlas;
    settings->host.world_path = server->world_path.text;
    return ok;
}

// The key is not known for sure until the save is open.
static bool open_save(Server *server, Error *error) {
    HostDesc *host = &server->settings->host;
    if (!server_save_open(&server->save, server->settings,
                          &(SaveUser){server->shipped, server->bound, &server->identity}, error)) {
        return false;
    }
    host->transport = secure_server(host->transport, &server->identity);
    log_line(server->log, LOG_INFO, "this server's key is %s",
             key_text(&server->identity.public_key).text);
    return true;
}

// Returns the status to exit with.
static int open_ports(Server *server, Error *error) {
    ServerSettings *settings = server->settings;
    ListenDesc listen = {.max_clients = settings->host.max_clients,
                         .limits_loopback = settings->host.limits_loopback,
                         .log = *server->log};
    Path key_path;
    Address metrics = {0};
    if (!address_resolve(settings->bind, settings->port, &listen.address, error) ||
        (settings->metrics && !address_parse_listening(settings->metrics, &metrics, error)) ||
        !path_in_data_folder(&key_path, "server.key", error) ||
        !key_pair_load(key_path.text, &server->identity, server->log, error)) {
        return EXIT_BAD_INPUT;
    }
    listen.inlets = crew_size(settings->host.crew);
    settings->host.transport = udp_listen(&listen, &server->bound, error);
    if (!settings->host.transport ||
        (settings->metrics && !(server->monitor = monitor_open(&metrics, error)))) {
        return EXIT_FAILED;
    }
    if (server->monitor) {
        log_line(server->log, LOG_INFO, "metrics are at http://%s/metrics",
                 address_text(metrics).text);
    }
    return EXIT_OK;
}

// Returns the status to exit with.
static int open_beacon(Server *server, Error *error) {
    const ServerSettings *settings = server->settings;
    Path place;
    const char *world = path_file_name(path_resolve(&place, server->world_path.text, error)
                                           ? place.text
                                           : server->world_path.text);
    world = world[0] ? world : "/";
    const char *name = settings->name ? settings->name : world;
    size_t size = strlen(name);
    if (settings->name && (size == 0 || size > MAX_GAME_NAME_BYTES || !text_is_plain(name, size))) {
        error_format(error, "the game's name must be one line of 1 to %d bytes of UTF-8",
                     MAX_GAME_NAME_BYTES);
        return EXIT_BAD_INPUT;
    }
    BeaconDesc desc = {server->bound, name, world, settings->host.max_clients,
                       server->password[0] != '\0'};
    return !settings->announces ||
                   (server->beacon = beacon_open(&desc, &(uint16_t){DISCOVERY_PORT}, error))
               ? EXIT_OK
               : EXIT_FAILED;
}

static void log_invitations(const Server *server) {
    Invitations invitations = invitations_list(server->bound, &server->identity.public_key);
    for (int i = 0; i < invitations.count; i++) {
        log_line(server->log, LOG_INFO, "friends can join by %s", invitations.all[i].link);
    }
}

// A second server of the same user does without, unless it is given a socket of its own.
static bool open_console(Server *server, Error *error) {
    const char *given = server->settings->admin_path;
    Path usual;
    if (given || path_in_data_folder(&usual, ADMIN_SOCKET, error)) {
        server->console = console_open(given ? given : usual.text, error);
    }
    if (!server->console && !given) {
        log_line(server->log, LOG_WARNING,
                 "%s; give --admin-socket to use sortie-admin with this one", error->text);
    }
    return server->console || !given;
}

static void describe_start(const World *world, const Log *log) {
    const Sim *sim = world_sim(world, world_desc(world)->atlas->start);
    if (!sim) { // in a shared world, it is loaded only where it is needed
        return;
    }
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

static int open_all(Server *server, Error *error) {
    ServerSettings *settings = server->settings;
    settings->host.password = server->password;
    settings->host.seed = settings->seed >= 0 ? (uint32_t)settings->seed : random_word();
    if ((settings->password_path && !password_load(settings->password_path, server->password,
                                                   sizeof server->password, error)) ||
        !load_world(server, error)) {
        return EXIT_BAD_INPUT;
    }
    process_defer_signals();
    int status = open_ports(server, error);
    status = status == EXIT_OK ? open_beacon(server, error) : status;
    if (status == EXIT_OK &&
        !(open_save(server, error) && (server->host = host_create(&settings->host, error)) &&
          (!settings->bans_path || host_load_bans(server->host, settings->bans_path, error)) &&
          open_console(server, error))) {
        return EXIT_BAD_INPUT;
    }
    return status;
}

static void serve(const Server *server) {
    Ticker ticker = {.start = clock_now()};
    Micros end = clock_deadline(server->settings->seconds);
    Bucket warnings = {0};
    bool is_stopping = false;
    for (int farewell = 0; farewell < FAREWELL_TICKS;) {
        console_sleep_until(server->console, ticker_due(&ticker));
        Micros began = clock_now();
        console_attend(server->console, server->host, began);
        is_stopping = is_stopping || process_should_stop() || console_wants_stop(server->console) ||
                      began >= end;
        farewell += is_stopping && host_shut_down(server->host);
        host_tick(server->host, began);
        beacon_attend(server->beacon, server->host, began);
        Micros now = clock_now();
        int64_t skipped = ticker_advance(&ticker, now);
        host_note_tick(server->host, now - began, skipped);
        if (server->monitor && world_tick(host_world(server->host)) % PUBLISH_TICKS == 0) {
            Figures figures = host_figures(server->host);
            monitor_publish(server->monitor, &figures);
        }
        if (skipped > 0 && bucket_take(&warnings, (Rate){1, 5 * SECOND}, now)) {
            log_line(server->log, LOG_WARNING, "running late; skipped %lld ticks",
                     (long long)skipped);
        }
    }
}

// Whoever waits for this line may then look for what was logged before it.
static void announce(Server *server) {
    char line[64];
    snprintf(line, sizeof line, "listening on %s\n", address_text(server->bound).text);
    spool_drain(server->log->spool, PATIENCE_WITH_THE_LOG, &(Error){0});
    server->output = spool_to_stdout(sizeof line);
    spool_add(server->output, text_bytes(line), &(Error){0});
    process_tell_supervisor("READY=1");
}

static int run(Server *server) {
    Error error;
    int threads = server->settings->threads;
    server->settings->host.crew = threads_start(threads ? threads : process_count_cores());
    pages_return_when_freed();
    server->settings->host.log.spool = spool_to_stderr(MAX_LOG_BACKLOG);
    int status = open_all(server, &error);
    if (status == EXIT_OK) {
        describe_start(host_world(server->host), server->log);
        log_invitations(server);
        announce(server);
        serve(server);
        process_tell_supervisor("STOPPING=1");
    } else {
        status = log_exit(server->log, &error, status);
    }
    console_close(server->console);
    bool is_saved = !server->host || host_destroy(server->host);
    threads_stop(server->settings->host.crew);
    is_saved &= server_save_close(&server->save, server->settings);
    transport_destroy(server->settings->host.transport);
    monitor_close(server->monitor);
    beacon_close(server->beacon);
    atlas_free(&server->atlas);
    spool_drain(server->log->spool, PATIENCE_WITH_THE_LOG, &error);
    spool_close(server->log->spool);
    spool_close(server->output);
    return status == EXIT_OK && !is_saved ? EXIT_FAILED : status;
}

int main(int argc, char **argv) {
    ServerSettings settings;
    Server server = {&settings, .log = &settings.host.log};
    int status;
    if (server_settings_read(&settings, argc, argv, &status)) {
        status = run(&server);
    }
    server_settings_free(&settings);
    return status;
}
