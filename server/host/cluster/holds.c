#include "server/host/cluster/holds.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "server/host/players/players.h"
#include "server/host/save/places.h"

#include <string.h>

static Hold *find(const Cluster *cluster, const PublicKey *key) {
    for (int i = 0; i < cluster->hold_count; i++) {
        if (key_equal(&cluster->holds[i].key, key)) {
            return &cluster->holds[i];
        }
    }
    return NULL;
}

Hold *holds_take(Host *host, const PublicKey *key) {
    Cluster *cluster = host->cluster;
    Hold *hold = find(cluster, key);
    if (hold && links_is_still(&host->core.links, hold->peer, hold->serial)) {
        players_dismiss(host, hold->peer, GOODBYE_REPLACED, REPLACED_TEXT);
    }
    if (!hold && cluster->hold_count == cluster->hold_capacity) {
        cluster->hold_capacity = 2 * cluster->hold_count + MAX_JOIN_REQUESTS;
        RESIZE(cluster->holds, cluster->hold_count, cluster->hold_capacity);
    }
    if (!hold) {
        hold = &cluster->holds[cluster->hold_count++];
        *hold = (Hold){.key = *key, .seat = NO_SEAT, .peer = NO_PEER};
    }
    return hold;
}

// One that was only joining has no soldiers to bring, unless it is going where it was saved.
static SavedPlayer describe_departure(const Host *host, int seat, int map) {
    const HostCore *core = &host->core;
    SavedPlayer place = places_describe(&host->roster, core, seat);
    const char *name = map == NO_MAP ? place.map : core->game.atlas->maps[map].name;
    if (strcmp(name, place.map) != 0) {
        place.squad.is_arriving =
            instance_of_seat(core, seat) && !core->seats.players[seat].is_spectator;
        place.squad.desc = place.squad.is_arriving ? place.squad.desc : (SquadDesc){0};
        TEXT_COPY(place.squad.arrival, world_arrival(core->game.world, seat));
        TEXT_COPY(place.map, name);
    }
    return place;
}

void holds_hand_over(Host *host, int seat, int map, Placement placement) {
    HostCore *core = &host->core;
    const Player *player = &core->seats.players[seat];
    Hold *hold = find(host->cluster, &player->key);
    SavedPlayer place = describe_departure(host, seat, map);
    roster_note_place(&host->roster, &place);
    if (player->account == GUEST && place.map[0]) {
        hold->pass = hold->pass ? hold->pass : ALLOC(SavedPlayer, 1);
        *hold->pass = place;
    }
    hold->placement = placement;
    hold->peer = player->peer;
    if (player_is_connected(player)) {
        hold->serial = core->links.by_peer[player->peer].serial;
        links_unseat(&core->links, player->peer);
        links_park(&core->links, player->peer);
    }
    game_apply(&core->game, (Input){.kind = INPUT_LEAVE, .squad = (uint32_t)seat});
    seats_vacate(&core->seats, seat);
    host->cluster->handovers++;
    logbook_note(&core->logbook, core->now, "%s is handed over to %s", player->name,
                 placement.address[0] ? placement.address : "another server");
}

static void list_presence(Host *host, Hold *hold) {
    const HostCore *core = &host->core;
    const Player *player = &core->seats.players[hold->seat];
    int map = world_map_of(core->game.world, hold->seat);
    int team = world_team_of(core->game.world, hold->seat);
    Presence presence = player_list_presence_of(player);
    uint64_t hash = hash_int(hash_int(hash_int(HASH_START, map), 2 * team), 2 * (int)presence);
    uint32_t listed = 1 | (uint32_t)hash_text(hash, player->name);
    if (listed == hold->listed || map == NO_MAP) {
        return;
    }
    hold->listed = listed;
    Exchange *exchange = &host->cluster->exchange;
    Broadcast *broadcast = APPEND(exchange->told, exchange->told_count);
    *broadcast = (Broadcast){BROADCAST_PRESENCE, .number = (int32_t)presence, .team = team};
    memcpy(broadcast->key, hold->key.bytes, KEY_BYTES);
    TEXT_COPY(broadcast->name, player->name);
    TEXT_COPY(broadcast->text, core->game.atlas->maps[map].name);
}

void holds_list(Host *host) {
    Cluster *cluster = host->cluster;
    Exchange *exchange = &cluster->exchange;
    const Player *players = host->core.seats.players;
    for (Hold *hold = cluster->holds; hold != END_OF(cluster->holds, cluster->hold_count); hold++) {
        hold->is_going = hold->seat == NO_SEAT || !players[hold->seat].present ||
                         !key_equal(&players[hold->seat].key, &hold->key);
        if (hold->is_going) {
            Release *release = APPEND(exchange->releases, exchange->release_count);
            memcpy(release->key, hold->key.bytes, KEY_BYTES);
            release->has_pass = hold->pass;
            release->pass = hold->pass ? *hold->pass : (SavedPlayer){0};
        } else {
            exchange->player_count++;
            list_presence(host, hold);
        }
    }
}

static Placement choose_another_server(const Cluster *cluster, int number) {
    Placement placement = {.verdict = PLACE_WAIT};
    for (int i = 0; i < cluster->server_count && placement.verdict == PLACE_WAIT; i++) {
        const ServerInfo *server = &cluster->servers[(number + i) % cluster->server_count];
        if (server->is_ready && server->epoch != cluster->epoch) {
            placement.verdict = PLACE_ELSEWHERE;
            TEXT_COPY(placement.address, server->address);
        }
    }
    return placement;
}

void holds_send_on(Host *host, int peer, Placement placement) {
    Links *links = &host->core.links;
    if (placement.verdict != PLACE_ELSEWHERE && host->cluster->is_stopping) {
        placement = choose_another_server(host->cluster, peer);
    }
    if (placement.verdict != PLACE_ELSEWHERE) {
        links_say_goodbye(links, peer, GOODBYE_SHUTDOWN,
                          host->cluster->is_stopping ? "the server is stopping"
                                                     : OUT_OF_TOUCH_TEXT);
    } else {
        links_say_goodbye(links, peer, GOODBYE_ELSEWHERE, placement.address);
    }
    links_close(links, peer);
}

static void drop(Host *host, Hold *hold, Placement placement) {
    if (links_is_still(&host->core.links, hold->peer, hold->serial)) {
        holds_send_on(host, hold->peer, placement);
    }
    free(hold->pass);
    *hold = host->cluster->holds[--host->cluster->hold_count];
}

void holds_let_go(Host *host) {
    for (int i = host->cluster->hold_count - 1; i >= 0; i--) {
        Hold *hold = &host->cluster->holds[i];
        if (hold->is_going) {
            drop(host, hold, hold->placement);
        }
    }
}

void holds_keep(Cluster *cluster) {
    for (int i = 0; i < cluster->hold_count; i++) {
        cluster->holds[i].listed = 0;
    }
}

void holds_forget(Host *host) {
    for (int i = host->cluster->hold_count - 1; i >= 0; i--) {
        drop(host, &host->cluster->holds[i], (Placement){.verdict = PLACE_WAIT});
    }
}
