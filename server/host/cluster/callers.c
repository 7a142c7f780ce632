#include "server/host/cluster/callers.h"

#include "common/base/text.h"
#include "server/host/cluster/holds.h"
#include "server/host/cluster/tidings.h"
#include "server/host/players.h"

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

void callers_take_hello(Host *host, int peer) {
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
        tidings_send_servers(host, peer);
    }
    if (!reason && is_back_as_before(core, link)) {
        players_admit(host, peer, NULL);
    } else if (reason || cluster->is_adrift || cluster->is_failing) {
        holds_send_on(host, peer, (Route){.verdict = ROUTE_WAIT});
    } else {
        Caller *caller = &cluster->callers.by_peer[peer];
        cluster->callers.count += !caller->is_waiting;
        *caller = (Caller){true, link->serial, .since = core->now};
        links_park(&core->links, peer);
    }
}

// False if its connection has gone anyway.
static bool stop_waiting(Host *host, int peer) {
    Callers *callers = &host->cluster->callers;
    callers->by_peer[peer].is_waiting = false;
    callers->count--;
    return links_is_still(&host->core.links, peer, callers->by_peer[peer].serial);
}

static void knock_for(Host *host, int peer) {
    Callers *callers = &host->cluster->callers;
    Errands *errands = &host->cluster->errands;
    const Link *link = &host->core.links.by_peer[peer];
    callers->asked_peers[errands->knock_count] = peer;
    callers->asked_serials[errands->knock_count] = link->serial;
    Knock *knock = APPEND(errands->knocks, errands->knock_count);
    memcpy(knock->key, link->key.bytes, KEY_BYTES);
    TEXT_COPY(knock->name, link->hello.name);
    knock->is_guest = is_guest(&link->hello);
}

void callers_list(Host *host) {
    Callers *callers = &host->cluster->callers;
    const HostCore *core = &host->core;
    int peers = core->links.transport->max_peers;
    for (int i = 0;
         i < peers && callers->count > 0 && host->cluster->errands.knock_count < MAX_KNOCKS; i++) {
        int peer = callers->next = (callers->next + 1) % peers;
        const Caller *caller = &callers->by_peer[peer];
        if (caller->is_waiting && !links_is_still(&core->links, peer, caller->serial)) {
            stop_waiting(host, peer);
        } else if (caller->is_waiting && core->now >= caller->may_ask) {
            knock_for(host, peer);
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

// The roster has heard the same news, so it can say why.
static void refuse_name(Host *host, int peer, const Knock *knock) {
    Error why;
    error_format(&why, "the name '%s' is not to be had", knock->name);
    roster_may_claim(&host->roster, &host->core.links.by_peer[peer].key, knock->name, &why);
    players_dismiss(host, peer, GOODBYE_NAME, why.text);
}

// The save has given the key to this server whether or not the player is still on the line.
static Hold *take_hold(Host *host, Knock *knock) {
    PublicKey key;
    memcpy(key.bytes, knock->key, KEY_BYTES);
    if (!knock->is_guest && !knock->was_held) {
        roster_hear_of(&host->roster, knock->player.account, knock->key, knock->name);
        roster_take_over(&host->roster, &knock->player);
    }
    Hold *hold = holds_take(host, &key);
    if (knock->is_guest && knock->player.map[0] && !hold->pass) {
        hold->pass = ALLOC(SavedPlayer, 1);
        *hold->pass = knock->player;
    }
    return hold;
}

static void take_answer(Host *host, int peer, uint64_t serial, Knock *knock) {
    Caller *caller = &host->cluster->callers.by_peer[peer];
    Routing verdict = knock->route.verdict;
    Hold *hold = verdict == ROUTE_HERE ? take_hold(host, knock) : NULL;
    if (!caller->is_waiting || caller->serial != serial) {
        return;
    }
    caller->may_ask = host->core.now + ASKING_PAUSE;
    if ((verdict == ROUTE_WAIT && host->core.now - caller->since < LONGEST_WAIT) ||
        !stop_waiting(host, peer)) {
        return;
    }
    if (hold) {
        let_in(host, peer, hold);
    } else if (verdict == ROUTE_NAME_TAKEN || verdict == ROUTE_NO_MORE_NAMES) {
        refuse_name(host, peer, knock);
    } else {
        holds_send_on(host, peer, knock->route);
    }
}

void callers_take_answers(Host *host) {
    const Callers *callers = &host->cluster->callers;
    for (int i = 0; i < host->cluster->errands.knock_count; i++) {
        take_answer(host, callers->asked_peers[i], callers->asked_serials[i],
                    &host->cluster->errands.knocks[i]);
    }
}

void callers_turn_away(Host *host) {
    const Callers *callers = &host->cluster->callers;
    for (int peer = 0; callers->count > 0; peer++) {
        if (callers->by_peer[peer].is_waiting && stop_waiting(host, peer)) {
            holds_send_on(host, peer, (Route){.verdict = ROUTE_WAIT});
        }
    }
}
