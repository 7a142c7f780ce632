#include "server/host/cluster/joins.h"

#include "common/base/text.h"
#include "server/host/cluster/broadcasts.h"
#include "server/host/cluster/holds.h"
#include "server/host/players/players.h"

#include <string.h>

#define ASKING_PAUSE (100 * MILLISECOND)
#define LONGEST_WAIT (5 * SECOND) // well inside NET_ADMISSION_TIME

static bool is_guest(const Hello *hello) {
    return hello->guest || hello->spectator;
}

// Such a player needs nothing saved, so can come back even while the save is out of reach.
static bool is_back_as_before(const HostCore *core, const Link *link) {
    int seat = seats_find(&core->seats, &link->key);
    const Player *player = seat == NO_SEAT ? NULL : &core->seats.players[seat];
    return player && (is_guest(&link->hello) ? player->account == GUEST
                                             : strcmp(player->name, link->hello.name) == 0);
}

void joins_take_hello(Host *host, int peer) {
    const Link *link = &host->core.links.by_peer[peer];
    Cluster *cluster = host->cluster;
    HostCore *core = &host->core;
    Error why;
    GoodbyeReason reason =
        admission_screen(&host->admission, core, &host->bans, &host->roster, link, &why);
    if (reason && reason != GOODBYE_SHUTDOWN) {
        players_dismiss(host, peer, reason, why.text);
        return;
    }
    if (!reason) {
        broadcasts_send_servers(host, peer);
    }
    if (!reason && is_back_as_before(core, link)) {
        players_admit(host, peer, NULL);
    } else if (reason || cluster->has_no_lease || cluster->is_failing) {
        holds_send_on(host, peer, (Placement){.verdict = PLACE_WAIT});
    } else {
        PendingJoin *waiting = &cluster->pending.by_peer[peer];
        cluster->pending.count += !waiting->is_waiting;
        *waiting = (PendingJoin){true, link->serial, .since = core->now};
        links_park(&core->links, peer);
    }
}

// False if its connection has gone anyway.
static bool stop_waiting(Host *host, int peer) {
    PendingJoins *pending = &host->cluster->pending;
    pending->by_peer[peer].is_waiting = false;
    pending->count--;
    return links_is_still(&host->core.links, peer, pending->by_peer[peer].serial);
}

static void request_join(Host *host, int peer) {
    PendingJoins *pending = &host->cluster->pending;
    Exchange *exchange = &host->cluster->exchange;
    const Link *link = &host->core.links.by_peer[peer];
    pending->asked_peers[exchange->join_count] = peer;
    pending->asked_serials[exchange->join_count] = link->serial;
    JoinRequest *join = APPEND(exchange->joins, exchange->join_count);
    memcpy(join->key, link->key.bytes, KEY_BYTES);
    TEXT_COPY(join->name, link->hello.name);
    join->is_guest = is_guest(&link->hello);
}

void joins_list(Host *host) {
    PendingJoins *pending = &host->cluster->pending;
    const HostCore *core = &host->core;
    int peers = core->links.transport->max_peers;
    for (int i = 0;
         i < peers && pending->count > 0 && host->cluster->exchange.join_count < MAX_JOIN_REQUESTS;
         i++) {
        int peer = pending->next = (pending->next + 1) % peers;
        const PendingJoin *waiting = &pending->by_peer[peer];
        if (waiting->is_waiting && !links_is_still(&core->links, peer, waiting->serial)) {
            stop_waiting(host, peer);
        } else if (waiting->is_waiting && core->now >= waiting->may_ask) {
            request_join(host, peer);
        }
    }
}

static void let_in(Host *host, int peer, Hold *hold) {
    const Link *link = &host->core.links.by_peer[peer];
    players_admit(host, peer, is_guest(&link->hello) ? hold->pass : NULL);
    if (link->open) {
        free(hold->pass);
        *hold = (Hold){.key = hold->key, .seat = link->seat, .peer = NO_PEER};
    }
}

// The roster has heard the same broadcasts, so it can say why.
static void refuse_name(Host *host, int peer, const JoinRequest *join) {
    Error why;
    error_format(&why, "the name '%s' is not to be had", join->name);
    roster_may_claim(&host->roster, &host->core.links.by_peer[peer].key, join->name, &why);
    players_dismiss(host, peer, GOODBYE_NAME, why.text);
}

// The save has given the key to this server whether or not the player is still on the line.
static Hold *take_hold(Host *host, JoinRequest *join) {
    PublicKey key;
    memcpy(key.bytes, join->key, KEY_BYTES);
    if (!join->is_guest && !join->was_held) {
        roster_hear_of(&host->roster, join->player.account, join->key, join->name);
        roster_take_over(&host->roster, &join->player);
    }
    Hold *hold = holds_take(host, &key);
    if (join->is_guest && join->player.map[0] && !hold->pass) {
        hold->pass = ALLOC(SavedPlayer, 1);
        *hold->pass = join->player;
    }
    return hold;
}

static void take_answer(Host *host, int peer, uint64_t serial, JoinRequest *join) {
    PendingJoin *waiting = &host->cluster->pending.by_peer[peer];
    PlacementKind verdict = join->placement.verdict;
    Hold *hold = verdict == PLACE_HERE ? take_hold(host, join) : NULL;
    if (!waiting->is_waiting || waiting->serial != serial) {
        return;
    }
    waiting->may_ask = host->core.now + ASKING_PAUSE;
    if ((verdict == PLACE_WAIT && host->core.now - waiting->since < LONGEST_WAIT) ||
        !stop_waiting(host, peer)) {
        return;
    }
    if (hold) {
        let_in(host, peer, hold);
    } else if (verdict == PLACE_NAME_TAKEN || verdict == PLACE_NO_MORE_NAMES) {
        refuse_name(host, peer, join);
    } else {
        holds_send_on(host, peer, join->placement);
    }
}

void joins_take_answers(Host *host) {
    const PendingJoins *pending = &host->cluster->pending;
    for (int i = 0; i < host->cluster->exchange.join_count; i++) {
        take_answer(host, pending->asked_peers[i], pending->asked_serials[i],
                    &host->cluster->exchange.joins[i]);
    }
}

void joins_turn_away(Host *host) {
    const PendingJoins *pending = &host->cluster->pending;
    for (int peer = 0; pending->count > 0; peer++) {
        if (pending->by_peer[peer].is_waiting && stop_waiting(host, peer)) {
            holds_send_on(host, peer, (Placement){.verdict = PLACE_WAIT});
        }
    }
}
