#include "server/service/server.h"

#include "common/base/text.h"
#include "common/net/invitation.h"
#include "common/net/rate.h"
#include "common/net/secure.h"
#include "common/net/udp.h"
#include "common/os/installed.h"
#include "server/formats/map/arena.h"
#include "server/host/admin/beacon.h"
#include "server/host/admin/console.h"
#include "server/host/admin/monitor.h"
#include "server/host/load.h"
#include "server/loader/loader.h"
#include "server/service/save.h"
#include "server/service/watch.h"

#include <string.h>

enum {
    PUBLISH_TICKS = 3,
    FAREWELL_TICKS = 6 // long enough for a goodbye to be sent again if it is lost
};

// Each part is NULL or empty until it has been opened.
struct Server {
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
    Watch *watch;
    Host *host;
    Ticker ticker;
    Bucket warnings;
    bool is_stopping;
    int farewell_ticks;
};

static bool find_world(Server *server, Error *error) {
    const ServerSettings *settings = server->settings;
    Path *path = &server->world_path;
    if (settings->map) {
        return path_format(path, error, "%s", settings->map);
    }
    if (!settings->world) {
        server->shipped = "campaign";
        return path_beside_program(path, SHIPPED_FOLDER "campaign", error);
    }
    WorldSource source = installed_find(settings->world, path, error);
    server->shipped = source == WORLD_SHIPPED ? settings->world : NULL;
    return source && (!arena_is_meant(path->text) || path_format(path, error, "./" ARENA_NAME));
}

static bool load_world(Server *server, Error *error) {
    ServerSettings *settings = server->settings;
    if (settings->world && settings->map) {
        return FAIL(error, "give --world or --map, not both");
    }
    if (settings->map && !arena_is_meant(settings->map) && vfs_is_world(settings->map)) {
        return FAIL(error, "%s: not a regular file; for a folder or a zip of maps, give --world",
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
                         .log = *server->log,
                         .inlets = crew_size(settings->host.crew)};
    Path key_path;
    Address metrics = {0};
    if (!address_resolve(settings->bind, settings->port, &listen.address, error) ||
        (settings->metrics && !address_parse_listening(settings->metrics, &metrics, error)) ||
        !path_in_data_folder(&key_path, "server.key", error) ||
        !key_pair_load(key_path.text, &server->identity, server->log, error)) {
        return EXIT_BAD_INPUT;
    }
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
    if (!path_resolve(&place, server->world_path.text, error)) {
        place = server->world_path;
    }
    if (path_ends_with(place.text, ARCHIVE_ENDING)) {
        *strrchr(place.text, '.') = '\0';
    }
    const char *world = path_file_name(place.text)[0] ? path_file_name(place.text) : "/";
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

static bool load_files(Server *server, Error *error) {
    const char *path = server->settings->password_path;
    return (!path || password_load(path, server->password, sizeof server->password, error)) &&
           load_world(server, error);
}

static bool open_game(Server *server, Error *error) {
    const ServerSettings *settings = server->settings;
    if (!open_save(server, error) || !(server->host = host_create(&settings->host, error))) {
        return false;
    }
    server->watch = settings->watches || settings->problems_path
                        ? watch_start(server->world_path.text, settings->problems_path)
                        : NULL;
    return !settings->bans_path || host_load_bans(server->host, settings->bans_path, error);
}

Server *server_load(ServerSettings *settings, Error *error) {
    Server *server = ALLOC(Server, 1);
    *server = (Server){settings, .log = &settings->host.log};
    settings->host.password = server->password;
    settings->host.seed = settings->seed >= 0 ? (uint32_t)settings->seed : random_word();
    if (!load_files(server, error)) {
        server_close(server);
        return NULL;
    }
    return server;
}

bool server_open(Server *server, Transport *transport, const KeyPair *identity, Error *error) {
    server->settings->host.transport = transport;
    server->identity = *identity;
    return open_game(server, error);
}

int server_listen(Server *server, Address *bound, Error *error) {
    int status = open_ports(server, error);
    status = status == EXIT_OK ? open_beacon(server, error) : status;
    if (status != EXIT_OK) {
        return status;
    }
    if (!open_game(server, error) || !open_console(server, error)) {
        return EXIT_BAD_INPUT;
    }
    describe_start(host_world(server->host), server->log);
    log_invitations(server);
    *bound = server->bound;
    return EXIT_OK;
}

static void note_tick(Server *server, Micros duration, Micros end) {
    int64_t skipped = ticker_advance(&server->ticker, end);
    host_note_tick(server->host, duration, skipped);
    if (server->monitor && world_tick(host_world(server->host)) % PUBLISH_TICKS == 0) {
        Figures figures = host_figures(server->host);
        monitor_publish(server->monitor, &figures);
    }
    if (skipped > 0 && bucket_take(&server->warnings, (Rate){1, 5 * SECOND}, end)) {
        log_line(server->log, LOG_WARNING, "running late; skipped %lld ticks", (long long)skipped);
    }
}

bool server_tick(Server *server, Micros now) {
    Micros began = clock_now(); // the caller's clock may be one that stands still meanwhile
    server->ticker.start = server->ticker.ticks == 0 ? now : server->ticker.start;
    console_attend(server->console, server->host, now);
    server->is_stopping |= console_wants_stop(server->console);
    server->farewell_ticks += server->is_stopping && host_shut_down(server->host);
    host_tick(server->host, now);
    beacon_attend(server->beacon, server->host, now);
    watch_attend(server->watch, server->host, now);
    Micros duration = clock_now() - began;
    note_tick(server, duration, now + duration);
    return server->farewell_ticks < FAREWELL_TICKS;
}

Micros server_due(const Server *server) {
    return ticker_due(&server->ticker);
}

void server_sleep(Server *server) {
    console_sleep_until(server->console, server_due(server));
}

void server_stop(Server *server) {
    server->is_stopping = true;
}

bool server_close(Server *server) {
    console_close(server->console);
    watch_stop(server->watch);
    bool is_saved = !server->host || host_destroy(server->host);
    is_saved &= server_save_close(&server->save, server->settings);
    transport_destroy(server->settings->host.transport);
    monitor_close(server->monitor);
    beacon_close(server->beacon);
    atlas_free(&server->atlas);
    free(server);
    return is_saved;
}
