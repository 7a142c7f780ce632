// In a page, the server ticks between frames, and nobody else can join it.
#include "client/ui/play/local_server.h"

#include "common/net/pair.h"
#include "common/net/web/dial.h"
#include "server/service/server.h"

enum {
    MOST_TICKS_A_FRAME = 8
};

struct LocalServer {
    ServerSettings settings;
    Path world;
    Server *server;
    Transport *line; // the player's end, until it is dialled
    LocalServerStatus status;
};

LocalServer *local_server_start(const LocalServerDesc *desc) {
    LocalServer *local = ALLOC(LocalServer, 1);
    Error *error = &local->status.error;
    KeyPair identity = key_pair_generate();
    TEXT_COPY(local->world.text, desc->world);
    local->settings = server_settings_default();
    local->settings.world = local->world.text;
    local->settings.new_game = desc->is_new_game;
    local->settings.host.has_no_threads = true;
    if ((local->server = server_load(&local->settings, error))) {
        Transport *wire;
        transport_pair(&wire, &local->line);
        bool is_open = server_open(local->server, wire, &identity, error);
        local->status.phase = is_open ? LOCAL_SERVER_RUNNING : LOCAL_SERVER_STOPPED;
        local->status.bound = address_loopback(DEFAULT_PORT);
    }
    return local;
}

LocalServerStatus local_server_update(LocalServer *local, Micros now) {
    for (int i = 0; i < MOST_TICKS_A_FRAME && local->status.phase != LOCAL_SERVER_STOPPED &&
                    server_due(local->server) <= now;
         i++) {
        if (!server_tick(local->server, now)) {
            local->status.phase = LOCAL_SERVER_STOPPED;
        }
    }
    return local->status;
}

Transport *local_server_dial(LocalServer *local, Login *login, Error *error) {
    (void)error;
    Transport *line = local ? local->line : dial_from_page();
    if (local) {
        local->line = NULL;
    }
    return login_secure(login, line);
}

const LocalServerNews *local_server_news(const LocalServer *local) {
    static const LocalServerNews NONE;
    (void)local;
    return &NONE;
}

void local_server_grant(LocalServer *local, const LostName *request) {
    (void)local, (void)request;
}

void local_server_stop(LocalServer *local) {
    if (local->status.phase == LOCAL_SERVER_RUNNING) {
        local->status.phase = LOCAL_SERVER_BUSY;
        server_stop(local->server);
    }
}

void local_server_free(LocalServer *local) {
    if (local->server) {
        server_close(local->server);
    }
    transport_destroy(local->line);
    server_settings_free(&local->settings);
    free(local);
}
