#include "common/base/text.h"
#include "protocol/codec/level_pack.h"
#include "server/host/feed.h"
#include "server/host/inbox.h"
#include "server/host/players.h"

#include <stdarg.h>

enum {
    LOG_BURST = 200,
    LOG_LINES_PER_SECOND = 5
};

static void allocate(Host *host, const Level *level) {
    host->links = ALLOC(Link, host->transport->max_peers);
    host->players = ALLOC(Player, host->max_clients);
    host->inputs = ALLOC(Input, MAX_TICK_INPUTS);
    host->effects = ALLOC(Event, MAX_PENDING_EFFECTS);
    host->notices = ALLOC(const Event *, sim_max_events(host->sim));
    host->reader = reader_create(FROM_CLIENT);
    host->viewer = viewer_make(host->sim);
    host->view.entities = ALLOC(ViewEntity, MAX_VIEW_ENTITIES);
    host->delta = delta_writer_make(MAX_VIEW_ENTITIES);
    buffer_reserve(&host->packet, NET_MAX_PACKET);
    level_pack(level, LEVEL_FOR_PLAYERS, &host->packed_map);
}

Host *host_create(const HostDesc *desc, Error *error) {
    int max_clients = desc->max_clients ? desc->max_clients : DEFAULT_MAX_CLIENTS;
    SimDesc start = {desc->level, desc->rules, desc->seed, desc->tick, max_clients, 0};
    Sim *sim = sim_create(&start, error);
    if (!sim) {
        return NULL;
    }
    Host *host = ALLOC(Host, 1);
    host->sim = sim;
    host->transport = desc->transport;
    host->log = desc->log;
    host->max_clients = max_clients;
    host->max_per_address = desc->max_per_address ? desc->max_per_address : DEFAULT_MAX_PER_ADDRESS;
    host->limits_loopback = desc->limits_loopback;
    host->snapshot_rate = desc->snapshot_rate ? desc->snapshot_rate : TICKS_PER_SECOND;
    TEXT_COPY(host->password, desc->password ? desc->password : "");
    allocate(host, desc->level);
    Welcome looks = host_welcome(host);
    if (desc->record_path &&
        !recorder_start(&host->recorder, desc->record_path, &start, &looks, error)) {
        host_destroy(host);
        return NULL;
    }
    return host;
}

bool host_destroy(Host *host) {
    bool recorded = recorder_finish(&host->recorder, &host->log);
    for (int seat = 0; seat < host->seat_top; seat++) {
        history_free(&host->players[seat].history);
    }
    names_free(&host->names);
    reader_destroy(host->reader);
    viewer_free(&host->viewer);
    delta_writer_free(&host->delta);
    buffer_free(&host->packet);
    buffer_free(&host->packed_map);
    sim_destroy(host->sim);
    void *blocks[] = {host->links,         host->players, host->inputs, host->effects,
                      host->view.entities, host->bans,    host->notices};
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    free(host);
    return recorded;
}

void host_tick(Host *host, Micros now) {
    host->now = now;
    for (NetEvent event; transport_poll(host->transport, now, &event);) {
        inbox_take(host, &event);
    }
    players_expire(host);
    sim_step(host->sim, host->inputs, host->input_count);
    viewer_refresh(&host->viewer);
    recorder_add_tick(&host->recorder, host->inputs, host->input_count, &host->viewer, &host->log);
    host->input_count = 0;
    feed_everyone(host);
    transport_flush(host->transport, now);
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
    message_write(message, &host->packet);
    transport_send(host->transport, peer, (int)message_channel(message->type),
                   buffer_bytes(&host->packet));
}

bool host_add_input(Host *host, Input input) {
    int kept_for_leaving = input.kind == INPUT_LEAVE ? 0 : host->max_clients + 1;
    if (host->input_count + kept_for_leaving >= MAX_TICK_INPUTS) {
        return false;
    }
    host->inputs[host->input_count++] = input;
    return true;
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
    const Rules *rules = sim_rules(host->sim);
    return (Welcome){.version = PROTOCOL_VERSION,
                     .tick_rate = TICKS_PER_SECOND,
                     .snapshot_rate = (uint32_t)host->snapshot_rate,
                     .soldier_radius = rules->soldier_radius,
                     .soldier_speed = rules->soldier_speed,
                     .soldier_hp = rules->soldier_hp,
                     .target_radius = rules->target_radius,
                     .target_hp = rules->target_hp,
                     .weapon_range = rules->weapon_range,
                     .bullet_speed = rules->bullet_speed};
}

const Sim *host_sim(const Host *host) {
    return host->sim;
}

int host_connected_count(const Host *host) {
    int count = 0;
    for (int seat = 0; seat < host->seat_top; seat++) {
        count += player_is_connected(&host->players[seat]);
    }
    return count;
}
