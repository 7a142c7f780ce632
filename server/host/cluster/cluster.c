#include "server/host/cluster/cluster.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/host/cluster/broadcasts.h"
#include "server/host/cluster/holds.h"
#include "server/host/cluster/joins.h"
#include "server/host/cluster/maps.h"
#include "server/host/players/players.h"

#define TURN_INTERVAL (200 * MILLISECOND) // so a broadcast takes at most this long to arrive

static uint64_t hash_bytes(uint64_t hash, Bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        hash = hash_word(hash, bytes.data[i]);
    }
    return hash_word(hash, (uint32_t)bytes.size);
}

static uint64_t hash_files(uint64_t hash, const SourceFile *files, int count) {
    for (int i = 0; i < count; i++) {
        hash = hash_bytes(hash_text(hash, files[i].name), buffer_bytes(&files[i].contents));
    }
    return hash;
}

uint64_t cluster_terms_of(const HostDesc *desc) {
    uint64_t hash = hash_int(hash_int(HASH_START, PROTOCOL_VERSION), desc->trusts_spectators);
    return hash_text(hash, desc->password ? desc->password : "");
}

uint64_t cluster_digest_of(const Atlas *atlas, const Rules *rules, uint64_t terms) {
    uint64_t hash = hash_files(hash_int(terms, atlas->start), atlas->maps, atlas->map_count);
    hash = hash_files(hash, atlas->files, atlas->file_count);
    for (int i = 0; i < atlas->gallery.count; i++) {
        hash = hash_bytes(hash, (Bytes){atlas->gallery.files[i].digest.bytes, DIGEST_BYTES});
    }
    Rules settled = rules_over(*rules, &atlas->rules);
    for (int i = 0; rules_row(i); i++) {
        hash = hash_float(hash, rules_value(&settled, i));
    }
    return hash;
}

// It has nothing to lose before its first turn, so that lease has no end.
Cluster *cluster_create(const HostCore *core, uint64_t terms) {
    Cluster *cluster = ALLOC(Cluster, 1);
    cluster->terms = terms;
    cluster->world =
        cluster_digest_of(core->game.atlas, &world_desc(core->game.world)->rules, terms);
    cluster->lease_until = INT64_MAX;
    cluster->pending.by_peer = ALLOC(PendingJoin, core->links.transport->max_peers);
    return cluster;
}

void cluster_destroy(Cluster *cluster) {
    if (cluster) {
        exchange_free(&cluster->exchange);
        owned_maps_free(&cluster->owned_maps);
        for (int i = 0; i < cluster->hold_count; i++) {
            free(cluster->holds[i].pass);
        }
        FREE_ALL(cluster->pending.by_peer, cluster->holds, cluster->outbox, cluster->servers,
                 cluster);
    }
}

static void lose_lease(Host *host) {
    Cluster *cluster = host->cluster;
    const Seats *seats = &host->core.seats;
    log_line(&host->core.logbook.log, LOG_ERROR,
             "this server's lease has run out, so its maps may be another's; its players are sent "
             "away, and it will join again when it can");
    cluster->has_no_lease = true;
    cluster->leases_lost++;
    for (int seat = 0; seat < seats->top; seat++) {
        if (seats->players[seat].present) {
            players_expel(host, &seats->players[seat].key, GOODBYE_SHUTDOWN, OUT_OF_TOUCH_TEXT);
        }
    }
    holds_forget(host);
    owned_maps_free(&cluster->owned_maps);
    joins_turn_away(host);
}

void cluster_watch_lease(Host *host) {
    if (!host->cluster->has_no_lease && host->core.now >= host->cluster->lease_until) {
        lose_lease(host);
    }
    // Maps stay until their claims are answered, and no lease is asked for until they have gone.
    if (host->cluster->has_no_lease) {
        saving_refuse_claims(&host->saving, &host->core.game);
    }
}

static void take_answers(Host *host) {
    Cluster *cluster = host->cluster;
    if (cluster->exchange.starts_afresh) {
        log_line(&host->core.logbook.log, LOG_INFO, "this server has a new lease");
        cluster->has_no_lease = false;
        broadcasts_start_afresh(host);
    }
    cluster->epoch = cluster->exchange.epoch;
    cluster->lease_until = cluster->exchange.asked_at + LEASE_TRUSTED;
    broadcasts_hear(host);
    holds_let_go(host);
    maps_take_answers(host);
    joins_take_answers(host);
    if (cluster->exchange.keys) {
        heirs_take_answer(&host->heirs, &host->core, cluster->exchange.stray_keys,
                          cluster->exchange.stray_key_count);
    }
}

void cluster_end_turn(Host *host) {
    Cluster *cluster = host->cluster;
    cluster->is_failing = !host->saving.succeeded;
    if (cluster->exchange.is_fenced && !cluster->has_no_lease) {
        lose_lease(host);
    }
    if (cluster->is_failing) {
        holds_keep(cluster);
        maps_turn_back(host);
        joins_turn_away(host);
    } else if (!cluster->has_no_lease || cluster->exchange.starts_afresh) {
        take_answers(host);
    }
    exchange_free(&cluster->exchange);
}

static bool has_cause(const Host *host) {
    const Exchange *exchange = &host->cluster->exchange;
    return exchange->release_count + exchange->given_up_count + exchange->join_count +
                   exchange->map_request_count + exchange->told_count >
               0 ||
           world_claim(host->core.game.world, 0) || host->saving.edit_state == EDIT_STATE_WAITING;
}

// A map that is still being built would run its script under the new lease.
static bool may_start_afresh(const HostCore *core) {
    bool has_a_map = false;
    for (int map = 0; map < core->instances.map_count; map++) {
        has_a_map |= core->instances.by_map[map] != NULL;
    }
    return !has_a_map;
}

static void fill_exchange(Host *host) {
    Cluster *cluster = host->cluster;
    const Atlas *atlas = host->core.game.atlas;
    cluster->exchange = (Exchange){.starts_afresh = cluster->has_no_lease,
                                   .is_stopping = cluster->is_stopping,
                                   .world = cluster->world};
    TEXT_COPY(cluster->exchange.start.text, atlas->maps[atlas->start].name);
    if (!cluster->has_no_lease) {
        broadcasts_list(cluster);
        holds_list(host);
        maps_list(host);
        joins_list(host);
    }
}

void cluster_begin_turn(Host *host) {
    Cluster *cluster = host->cluster;
    HostCore *core = &host->core;
    bool is_due = core->now >= cluster->next_turn;
    if (host->saving.busy || (cluster->is_failing && !is_due) ||
        (cluster->has_no_lease && (cluster->is_stopping || !may_start_afresh(core)))) {
        return;
    }
    fill_exchange(host);
    if (is_due || has_cause(host)) {
        cluster->next_turn = core->now + TURN_INTERVAL;
        heirs_ask(&host->heirs, core, &cluster->exchange);
        maps_list_known(cluster);
        saving_send_with(&host->saving, &host->roster, core, &cluster->exchange);
    }
}

void cluster_drain(Host *host) {
    if (!host->cluster->is_stopping) {
        host->cluster->is_stopping = true;
        host->cluster->next_turn = 0;
    }
    for (int seat = 0; seat < host->core.seats.top; seat++) {
        if (host->core.seats.players[seat].present) {
            holds_hand_over(host, seat, NO_MAP, (Placement){.verdict = PLACE_WAIT});
        }
    }
    joins_turn_away(host);
}

bool cluster_has_drained(const Cluster *cluster) {
    return cluster->hold_count == 0;
}

bool cluster_change_world(Cluster *cluster, uint64_t digest, Error *error) {
    if (digest != cluster->world && cluster->server_count > 1) {
        return FAIL(error, "other servers are playing the old files; stop them first");
    }
    cluster->world = digest;
    return true;
}

void cluster_add_figures(const Cluster *cluster, Figures *figures) {
    figures->is_shared = true;
    figures->has_no_lease = cluster->has_no_lease || cluster->epoch == 0;
    figures->servers = cluster->server_count;
    figures->maps_owned = cluster->owned_maps.count;
    figures->handovers = cluster->handovers;
    figures->leases_lost = cluster->leases_lost;
}
