#include "server/service/server.h"

#include "common/base/text.h"
#include "common/net/rate.h"
#include "common/net/secure.h"
#include "common/os/installed.h"
#include "common/os/process.h"
#include "server/formats/map/arena.h"
#include "server/host/load.h"
#include "server/loader/loader.h"
#include "server/service/ports.h"
#include "server/service/save.h"
#include "server/service/watch.h"

#include <string.h>

enum {
    FAREWELL_TICKS = 6, // long enough for a goodbye to be sent again if it is lost
    TICKS_BETWEEN_TRIMS = 20 * TICKS_PER_SECOND,
};

// Each part is NULL or empty until it has been opened.
struct Server {
    ServerSettings *settings;
    const Log *log;
    Path world_path;
    const char *shipped; // the world's name, if it is one of those
    Atlas atlas;
    char password[MAX_PASSWORD_BYTES + 1];
    Reach reach;
    ServerSave save;
    KeyPair identity;
    Ports *ports;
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
                          &(SaveUser){server->shipped, &server->reach, &server->identity}, error)) {
        return false;
    }
    server->reach.key = server->identity.public_key;
    host->transport = secure_server(host->transport, &server->identity);
    log_line(server->log, LOG_INFO, "this server's key is %s",
             key_text(&server->identity.public_key).text);
    return true;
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

bool server_restore(const Server *server, const char *backup, Error *error) {
    Path save;
    Path old;
    return usual_save_find(&server->settings->host, server->shipped, true, &save, error) &&
           store_restore(backup, save.text, &old, error);
}

bool server_open(Server *server, Transport *transport, const KeyPair *identity, Error *error) {
    server->settings->host.transport = transport;
    server->identity = *identity;
    return open_game(server, error);
}

bool server_listen(Server *server, Error *error) {
    Path key_path;
    if (!path_in_data_folder(&key_path, "server.key", error) ||
        !key_pair_load(key_path.text, &server->identity, server->log, error) ||
        !(server->ports = ports_open(server->settings, &server->reach, error)) ||
        !open_game(server, error) || !ports_go_live(server->ports, error)) {
        return false;
    }
    describe_start(host_world(server->host), server->log);
    return true;
}

void server_describe_ports(const Server *server, Buffer *lines) {
    Path link = ports_page_link(server->ports);
    buffer_format(lines, "listening on %s\n", address_text(server->reach.bound).text);
    if (link.text[0]) {
        buffer_format(lines, "web at %s\n", link.text);
    }
}

static void note_tick(Server *server, Micros duration, Micros end) {
    int64_t skipped = ticker_advance(&server->ticker, end);
    host_note_tick(server->host, duration, skipped);
    if (skipped > 0 && bucket_take(&server->warnings, (Rate){1, 5 * SECOND}, end)) {
        log_line(server->log, LOG_WARNING, "running late; skipped %lld ticks", (long long)skipped);
    }
}

bool server_tick(Server *server, Micros now) {
    Micros began = clock_now(); // the caller's clock may be one that stands still meanwhile
    server->ticker.start = server->ticker.ticks == 0 ? now : server->ticker.start;
    server->is_stopping |= ports_before_tick(server->ports, server->host, now);
    server->farewell_ticks += server->is_stopping && host_shut_down(server->host);
    host_tick(server->host, now);
    ports_after_tick(server->ports, server->host, now);
    watch_attend(server->watch, server->host, now);
    Micros duration = clock_now() - began;
    note_tick(server, duration, now + duration);
    return server->farewell_ticks < FAREWELL_TICKS;
}

Micros server_due(const Server *server) {
    return ticker_due(&server->ticker);
}

void server_sleep(Server *server) {
    if (server->ticker.ticks % TICKS_BETWEEN_TRIMS == 0) {
        pages_trim();
    }
    ports_sleep_until(server->ports, server_due(server));
}

void server_stop(Server *server) {
    server->is_stopping = true;
}

bool server_close(Server *server) {
    ports_close_console(server->ports);
    watch_stop(server->watch);
    bool is_saved = !server->host || host_destroy(server->host);
    is_saved &= server_save_close(&server->save, server->settings);
    transport_destroy(server->settings->host.transport);
    ports_close(server->ports);
    atlas_free(&server->atlas);
    free(server);
    return is_saved;
}
