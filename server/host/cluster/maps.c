#include "server/host/cluster/maps.h"

#include "common/base/text.h"
#include "server/host/cluster/holds.h"

#define IDLE_TIME (2 * SECOND) // long enough for a squad that is on its way to arrive
#define REQUEST_PAUSE (200 * MILLISECOND)

// A map that the world has just done with may still have an instance, but runs no more.
static bool is_in_use(const HostCore *core, const char *name) {
    int map = atlas_find_map(core->game.atlas, name);
    const Instance *instance = map == NO_MAP ? NULL : core->instances.by_map[map];
    return map != NO_MAP &&
           (world_sim(core->game.world, map) || world_wants_map(core->game.world, map) ||
            (instance && !instance->serial));
}

// A map's last claims go in the same turn.
static void give_up_idle_maps(Host *host) {
    Cluster *cluster = host->cluster;
    Exchange *exchange = &cluster->exchange;
    for (int i = cluster->owned_maps.count - 1; i >= 0; i--) {
        OwnedMap *owned = &cluster->owned_maps.all[i];
        if (is_in_use(&host->core, owned->map.text)) {
            owned->used_at = host->core.now;
        } else if (cluster->is_stopping || host->core.now - owned->used_at > IDLE_TIME) {
            *APPEND(exchange->given_up, exchange->given_up_count) = owned->map;
            owned_maps_remove(&cluster->owned_maps, i);
        }
    }
}

void maps_list(Host *host) {
    Cluster *cluster = host->cluster;
    const HostCore *core = &host->core;
    give_up_idle_maps(host);
    for (int map = 0; core->now >= cluster->may_request && map < core->game.atlas->map_count;
         map++) {
        const char *name = core->game.atlas->maps[map].name;
        if (world_wants_map(core->game.world, map) &&
            !owned_maps_find(&cluster->owned_maps, name)) {
            MapRequest *request =
                APPEND(cluster->exchange.map_requests, cluster->exchange.map_request_count);
            TEXT_COPY(request->map, name);
        }
    }
}

void maps_list_known(Cluster *cluster) {
    cluster->exchange.known_maps = json_array();
    for (int i = 0; i < cluster->owned_maps.count; i++) {
        json_array_append_new(cluster->exchange.known_maps,
                              json_string(cluster->owned_maps.all[i].map.text));
    }
}

// The next seat, from `seat` on, whose squad waits for that request; or the top.
static int next_waiting(const HostCore *core, const MapRequest *request, int seat) {
    int map = atlas_find_map(core->game.atlas, request->map);
    while (seat < core->seats.top &&
           (map == NO_MAP || world_bound_for(core->game.world, seat) != map)) {
        seat++;
    }
    return seat;
}

void maps_take_answers(Host *host) {
    Cluster *cluster = host->cluster;
    const HostCore *core = &host->core;
    const Exchange *exchange = &cluster->exchange;
    for (const MapName *map = exchange->maps; map != END_OF(exchange->maps, exchange->map_count);
         map++) {
        if (!owned_maps_find(&cluster->owned_maps, map->text)) {
            saved_maps_replace(core->game.saved_maps, map->text,
                               json_object_get(exchange->map_parts, map->text));
        }
    }
    owned_maps_replace(&cluster->owned_maps, exchange->maps, exchange->map_count, core->now);
    for (const MapRequest *request = exchange->map_requests;
         request != END_OF(exchange->map_requests, exchange->map_request_count); request++) {
        if (request->placement.verdict == PLACE_WAIT) {
            cluster->may_request = core->now + REQUEST_PAUSE;
        }
        for (int seat = 0; request->placement.verdict == PLACE_ELSEWHERE &&
                           (seat = next_waiting(core, request, seat)) < core->seats.top;
             seat++) {
            holds_hand_over(host, seat, world_bound_for(core->game.world, seat),
                            request->placement);
        }
    }
}

void maps_turn_back(Host *host) {
    HostCore *core = &host->core;
    const Exchange *exchange = &host->cluster->exchange;
    for (int i = 0; i < exchange->map_request_count; i++) {
        for (int seat = 0;
             (seat = next_waiting(core, &exchange->map_requests[i], seat)) < core->seats.top;
             seat++) {
            game_apply(&core->game, (Input){.kind = INPUT_TURN_BACK, .squad = (uint32_t)seat});
        }
    }
}
