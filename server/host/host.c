#include "server/host/host.h"

#include "server/host/admin/edits.h"
#include "server/host/cluster/cluster.h"
#include "server/host/feed/art_feed.h"
#include "server/host/feed/plans.h"
#include "server/host/inbox.h"
#include "server/host/players/players.h"
#include "server/host/save/places.h"

#include <string.h>

enum {
    SEATS_WORTH_A_THREAD = 64 // to read their acknowledgements
};

static void make_systems(Host *host, const HostDesc *desc) {
    int seat_count = desc->max_clients ? desc->max_clients : DEFAULT_MAX_CLIENTS;
    host->has_threads = !desc->has_no_threads;
    host->core.logbook = (Logbook){.log = desc->log};
    host->core.trusts_spectators = desc->trusts_spectators;
    host->core.links = links_make(desc->transport);
    host->core.seats = seats_make(seat_count);
    host->core.instances = instances_make(desc->atlas->map_count, host->has_threads);
    admission_open(&host->admission, desc);
    host->acks = acks_make(&host->feeds, &host->core);
    host->intake = intake_make(seat_count);
    host->player_list = player_list_make(seat_count);
    host->feeds = feeds_make(seat_count, crew_size(desc->crew));
    host->saving = saving_make(desc->store, host->has_threads);
    host->load = load_make(desc->snapshot_rate ? desc->snapshot_rate : TICKS_PER_SECOND);
}

// Shares out what was saved, and leaves it empty.
static void resume(Host *host, const HostDesc *desc, Saved *saved, Recorder recorder) {
    WorldDesc start = {desc->atlas,       desc->rules, desc->seed,
                       saved->seed,       desc->tick,  .max_squads = host->core.seats.capacity,
                       .crew = desc->crew};
    host->core.game =
        game_make(&start, saved->flags, saved->maps, desc->world_path, recorder, &desc->log);
    saved->flags = (Flags){0};
    saved->maps = NULL;
    game_restore_notes(&host->core.game, -1, &saved->notes);
    notes_free(&saved->notes);
    host->bans = bans_make(buffer_bytes(&saved->bans));
    host->roster = roster_make(*saved);
    *saved = (Saved){0};
}

Host *host_create(const HostDesc *desc, Error *error) {
    Host *host = ALLOC(Host, 1);
    make_systems(host, desc);
    Recorder recorder = {0};
    bool ok = !desc->record_path || recorder_start(&recorder, desc->record_path, error);
    if (recorder.writer.kept.text[0]) {
        log_line(&desc->log, LOG_INFO, "the last recording is kept as %s",
                 recorder.writer.kept.text);
    }
    resume(host, desc, desc->saved ? desc->saved : &(Saved){.seed = desc->seed}, recorder);
    host->cluster =
        store_is_shared(desc->store) ? cluster_create(&host->core, cluster_terms_of(desc)) : NULL;
    if (!ok ||
        !(host->cluster ? instances_try_start(&host->core.game, error)
                        : instances_load_start(&host->core.instances, &host->core.game, error))) {
        host_destroy(host);
        return NULL;
    }
    return host;
}

static void collect_batch(Host *host, bool waits) {
    bool was_a_turn = host->saving.busy && host->saving.batch.exchange;
    const Edit *edit = saving_collect(&host->saving, &host->roster, &host->core, waits);
    if (was_a_turn && !host->saving.busy) {
        cluster_end_turn(host);
    }
    if (edit) {
        edits_carry_out(host, edit);
    }
}

static void send_batch(Host *host) {
    if (host->cluster) {
        cluster_begin_turn(host);
    } else {
        heirs_look_in_roster(&host->heirs, &host->roster, &host->core);
        saving_send(&host->saving, &host->roster, &host->core);
    }
}

static bool save_the_rest(Host *host) {
    collect_batch(host, true);
    if (host->cluster && host->cluster->has_no_lease) { // all that it had is already lost
        return true;
    }
    saving_begin_last(&host->saving, &host->roster, &host->core);
    bool ok = true;
    while (ok && saving_send_rest(&host->saving, &host->roster, &host->core.game)) {
        collect_batch(host, true);
        ok = host->saving.succeeded;
    }
    return ok;
}

bool host_destroy(Host *host) {
    HostCore *core = &host->core;
    bool saved = save_the_rest(host);
    bool recorded = game_finish_recording(&core->game, &core->logbook.log);
    saving_free(&host->saving);
    cluster_destroy(host->cluster);
    feeds_free(&host->feeds, core->seats.top);
    player_list_free(&host->player_list, core->seats.top);
    acks_free(&host->acks);
    intake_free(&host->intake);
    roster_free(&host->roster);
    free(host->loyalty.leavers);
    bans_free(&host->bans);
    instances_free(&core->instances); // before the World, which one that is being built still reads
    game_free(&core->game);
    seats_free(&core->seats);
    links_free(&core->links);
    free(host);
    return saved && recorded;
}

static void step_and_tell(Host *host) {
    HostCore *core = &host->core;
    player_list_move_spectators(&host->player_list, core);
    if (core->seats.top > SEATS_WORTH_A_THREAD) {
        game_step(&core->game, acks_as_chores(&host->acks));
    } else {
        acks_read(&host->acks);
        game_step(&core->game, (Chores){0});
    }
    intake_close_tick(&host->intake);

    instances_refresh(&core->instances, &core->game, host->load.snapshot_rate);
    game_close_tick(&core->game, &core->logbook.log);
    feed_everyone(&host->feeds, &host->player_list, core, host->load.snapshot_rate);
    places_note_travellers(&host->roster, core);
    players_obey_scripts(host);
}

void host_tick(Host *host, Micros now) {
    HostCore *core = &host->core;
    core->now = now;
    if (host->cluster) {
        cluster_watch_lease(host);
    }
    collect_batch(host, false);
    instances_install(&core->instances, &core->game, &core->logbook, now);
    inbox_empty(host);
    players_expire(host);
    if (pause_holds(&host->pause, &host->feeds, core)) {
        acks_read(&host->acks);
    } else {
        step_and_tell(host);
    }
    plans_feed_everyone(&host->feeds, core);
    art_feed_everyone(&host->feeds, core);
    transport_flush(core->links.transport, now);
    send_batch(host);
    instances_follow_world(&core->instances, &core->game,
                           host->cluster ? &host->cluster->owned_maps : NULL);
}

void host_note_tick(Host *host, Micros duration, int64_t skipped) {
    int old_rate = host->load.snapshot_rate;
    load_note_tick(&host->load, duration, skipped, &host->core.logbook.log);
    if (host->load.snapshot_rate != old_rate) {
        core_broadcast(
            &host->core,
            &(Message){MESSAGE_RATE, .snapshot_rate = (uint32_t)host->load.snapshot_rate});
    }
}

bool host_shut_down(Host *host) {
    const Links *links = &host->core.links;
    admission_close(&host->admission);
    if (host->cluster) {
        cluster_drain(host);
        return cluster_has_drained(host->cluster);
    }
    for (int peer = 0; peer < links->transport->max_peers; peer++) {
        if (links->by_peer[peer].open) {
            players_dismiss(host, peer, GOODBYE_SHUTDOWN, "the server is stopping");
        }
    }
    return true;
}

void host_ban(Host *host, const PublicKey *key) {
    bans_add(&host->bans, key);
    players_expel_banned(host);
}

bool host_load_bans(Host *host, const char *path, Error *error) {
    bool ok = bans_read_file(&host->bans, path, error);
    players_expel_banned(host);
    return ok;
}

const World *host_world(const Host *host) {
    return host->core.game.world;
}

void host_list_pages(const Host *host, Buffer *list) {
    for (int i = 0; host->cluster && i < host->cluster->server_count; i++) {
        const ServerInfo *server = &host->cluster->servers[i];
        if (server->page[0]) {
            buffer_format(list, "%s %s\n", server->address, server->page);
        }
    }
}

Figures host_figures(const Host *host) {
    const HostCore *core = &host->core;
    PeerStatus all = transport_status(core->links.transport, 0);
    Figures figures = {.tick_times = host->load.tick_times,
                       .commit_times = host->saving.commit_times,
                       .ticks_skipped = host->load.ticks_skipped,
                       .commit_failures = host->saving.commit_failures,
                       .snapshots = host->feeds.snapshot_count,
                       .sends_failed = all.sends_failed,
                       .bytes_sent = all.bytes_sent,
                       .bytes_received = all.bytes_received,
                       .snapshot_rate = host->load.snapshot_rate};
    memcpy(figures.refusals, core->links.goodbyes, sizeof figures.refusals);
    for (const Player *player = core->seats.players; player < core->seats.players + core->seats.top;
         player++) {
        if (player_is_connected(player)) {
            figures.players++;
            figures.loss += transport_status(core->links.transport, player->peer).loss;
        }
    }
    figures.loss /= (float)int_max(1, figures.players);
    for (int map = 0; map < core->game.atlas->map_count; map++) {
        const Sim *sim = world_sim(core->game.world, map);
        figures.stopped_scripts += world_script_stoppage(core->game.world, map) != NULL;
        if (sim) {
            figures.maps++;
            figures.entities += core->instances.by_map[map]->viewer.everything.count;
            figures.path_backlog += sim_path_backlog(sim);
        }
    }
    if (host->cluster) {
        cluster_add_figures(host->cluster, &figures);
    }
    return figures;
}
