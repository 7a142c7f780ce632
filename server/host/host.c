#include "common/base/text.h"
#include "server/host/company.h"
#include "server/host/feed.h"
#include "server/host/inbox.h"
#include "server/host/players.h"
#include "server/host/saving.h"
#include "server/host/sites.h"

#include "server/host/bans.h"
#include "server/host/flag_list.h"
#include "server/host/reload.h"

#include <stdarg.h>
#include <string.h>

enum {
    LOG_BURST = 200,
    LOG_LINES_PER_SECOND = 5
};

static void allocate(Host *host, const HostDesc *desc) {
    host->links = ALLOC(Link, host->transport->max_peers);
    host->players = ALLOC(Player, host->max_clients);
    host->reader = reader_create(FROM_CLIENT);
    host->delta = delta_writer_make(MAX_VIEW_ENTITIES);
    buffer_reserve(&host->packet, NET_MAX_PACKET);
    host->builder = worker_start(!desc->has_no_threads);
    saving_open(host, desc->store, !desc->has_no_threads);
}

void host_open_world(Host *host, const WorldDesc *desc, Flags flags) {
    host->atlas = desc->atlas;
    host->world = world_create(desc);
    host->sites = ALLOC(Site *, desc->atlas->map_count);
    host->flags_digest = ~flags.digest;
    recorder_add_world(&host->recorder, desc, host_welcome(host), &host->log);
    recorder_add_flags(&host->recorder, &flags);
    world_swap_flags(host->world, flags);
}

static void restore(Host *host, Saved *saved) {
    bans_restore(host, buffer_bytes(&saved->bans));
    host->roster = roster_make(*saved);
    *saved = (Saved){0};
}

Host *host_create(const HostDesc *desc, Error *error) {
    Saved *saved = desc->saved ? desc->saved : &(Saved){.seed = desc->seed};
    Host *host = ALLOC(Host, 1);
    host->transport = desc->transport;
    host->world_path = desc->world_path;
    host->has_threads = !desc->has_no_threads;
    host->log = desc->log;
    host->max_clients = desc->max_clients ? desc->max_clients : DEFAULT_MAX_CLIENTS;
    host->max_per_address = desc->max_per_address ? desc->max_per_address : DEFAULT_MAX_PER_ADDRESS;
    host->limits_loopback = desc->limits_loopback;
    host->snapshot_rate = desc->snapshot_rate ? desc->snapshot_rate : TICKS_PER_SECOND;
    host->load.wanted_rate = host->snapshot_rate;
    TEXT_COPY(host->password, desc->password ? desc->password : "");
    WorldDesc start = {desc->atlas, desc->rules, desc->seed,
                       saved->seed, desc->tick,  .max_squads = host->max_clients};
    allocate(host, desc);
    bool ok = !desc->record_path || recorder_start(&host->recorder, desc->record_path, error);
    host_open_world(host, &start, saved->flags);
    saved->flags = (Flags){0};
    restore(host, saved);
    if (!ok || !sites_load_start(host, error)) {
        host_destroy(host);
        return NULL;
    }
    return host;
}

bool host_destroy(Host *host) {
    if (host->reload) {
        reload_abandon(host->reload);
    }
    flag_list_free(host->flag_list);
    bool saved = saving_close(host);
    bool recorded = recorder_finish(&host->recorder, &host->log);
    for (int seat = 0; seat < host->seat_top; seat++) {
        history_free(&host->players[seat].history);
        free(host->players[seat].listed);
    }
    sites_clear(host);
    worker_stop(host->builder);
    world_destroy(host->world);
    atlas_free(host->own_atlas);
    roster_free(&host->roster);
    reader_destroy(host->reader);
    delta_writer_free(&host->delta);
    buffer_free(&host->packet);
    FREE_ALL(host->links, host->players, host->own_atlas, host->bans, host);
    return saved && recorded;
}

void host_tick(Host *host, Micros now) {
    host->now = now;
    saving_collect(host);
    sites_install(host);
    for (NetEvent event; transport_poll(host->transport, now, &event);) {
        inbox_take(host, &event);
    }
    players_expire(host);
    company_move_spectators(host);
    world_step(host->world);
    host->order_count = 0;
    sites_refresh(host);
    recorder_add_step(&host->recorder, host->world, &host->log);
    feed_everyone(host);
    transport_flush(host->transport, now);
    saving_send(host);
    sites_follow_world(host);
}

void host_shut_down(Host *host) {
    host->stopping = true;
    for (int peer = 0; peer < host->transport->max_peers; peer++) {
        if (host->links[peer].open) {
            players_dismiss(host, peer, GOODBYE_SHUTDOWN, "the server is stopping");
        }
    }
}

void host_send(Host *host, int peer, const Message *message) {
    host->packet.size = 0;
    if (message_write_for_edition(message, host->links[peer].edition, &host->packet)) {
        transport_send(host->transport, peer, (int)message_channel(message->type),
                       buffer_bytes(&host->packet));
    }
}

void host_broadcast(Host *host, const Message *message) {
    for (int seat = 0; seat < host->seat_top; seat++) {
        if (player_is_connected(&host->players[seat])) {
            host_send(host, host->players[seat].peer, message);
        }
    }
}

void host_apply(Host *host, Input input) {
    recorder_add_input(&host->recorder, &input);
    world_apply(host->world, &input);
}

void host_log_limited(Host *host, const char *format, ...) {
    if (!bucket_take(&host->log_lines, RATE_PER_SECOND(LOG_BURST, LOG_LINES_PER_SECOND),
                     host->now)) {
        return;
    }
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    log_line(&host->log, LOG_INFO, "%s", text);
}

Welcome host_welcome(const Host *host) {
    const Rules *rules = &world_desc(host->world)->rules;
    Welcome welcome = {.version = PROTOCOL_VERSION,
                       .tick_rate = TICKS_PER_SECOND,
                       .snapshot_rate = (uint32_t)host->snapshot_rate,
                       .target_radius = rules->target_radius,
                       .target_hp = rules->target_hp,
                       .weapon_range = rules->weapon_range,
                       .bullet_speed = rules->bullet_speed,
                       .edition = NEWEST_EDITION};
    welcome_cover_soldier(&welcome, rules->soldier_radius, rules->soldier_speed, rules->soldier_hp);
    return welcome;
}

const World *host_world(const Host *host) {
    return host->world;
}
