#include "server/host/cluster/maps.h"

#include "common/base/text.h"
#include "server/host/cluster/holds.h"

#define IDLE_TIME (2 * SECOND) // long enough for a squad that is on its way to arrive
#define WISH_PAUSE (200 * MILLISECOND)

// A map that the world has just done with may still have a site, but runs no more.
static bool is_in_use(const HostCore *core, const char *name) {
    int map = atlas_find_map(core->game.atlas, name);
    const Site *site = map == NO_MAP ? NULL : core->sites.by_map[map];
    return map != NO_MAP && (world_sim(core->game.world, map) ||
                             world_wants_map(core->game.world, map) || (site && !site->serial));
}

// A map's last claims go in the same turn.
static void give_up_idle_maps(Host *host) {
    Cluster *cluster = host->cluster;
    Errands *errands = &cluster->errands;
    for (int i = cluster->holdings.count - 1; i >= 0; i--) {
        Holding *holding = &cluster->holdings.all[i];
        if (is_in_use(&host->core, holding->map.text)) {
            holding->used_at = host->core.now;
        } else if (cluster->is_stopping || host->core.now - holding->used_at > IDLE_TIME) {
            *APPEND(errands->given_up, errands->given_up_count) = holding->map;
            holdings_remove(&cluster->holdings, i);
        }
    }
}

void maps_list(Host *host) {
    Cluster *cluster = host->cluster;
    const HostCore *core = &host->core;
    give_up_idle_maps(host);
    for (int map = 0; core->now >= cluster->may_wish && map < core->game.atlas->map_count; map++) {
        const char *name = core->game.atlas->maps[map].name;
        if (world_wants_map(core->game.world, map) && !holdings_find(&cluster->holdings, name)) {
            Wish *wish = APPEND(cluster->errands.wishes, cluster->errands.wish_count);
            TEXT_COPY(wish->map, name);
        }
    }
}

// The next seat, from `seat` on, whose squad waits for that wish; or the top.
static int next_waiting(const HostCore *core, const Wish *wish, int seat) {
    int map = atlas_find_map(core->game.atlas, wish->map);
    while (seat < core->seats.top &&
           (map == NO_MAP || world_bound_for(core->game.world, seat) != map)) {
        seat++;
    }
    return seat;
}

void maps_take_answers(Host *host) {
    Cluster *cluster = host->cluster;
    const HostCore *core = &host->core;
    const Errands *errands = &cluster->errands;
    holdings_replace(&cluster->holdings, errands->maps, errands->map_count, core->now);
    for (const Wish *wish = errands->wishes; wish != END_OF(errands->wishes, errands->wish_count);
         wish++) {
        if (wish->route.verdict == ROUTE_WAIT) {
            cluster->may_wish = core->now + WISH_PAUSE;
        }
        for (int seat = 0; wish->route.verdict == ROUTE_ELSEWHERE &&
                           (seat = next_waiting(core, wish, seat)) < core->seats.top;
             seat++) {
            holds_hand_over(host, seat, world_bound_for(core->game.world, seat), wish->route);
        }
    }
}

void maps_turn_back(Host *host) {
    HostCore *core = &host->core;
    const Errands *errands = &host->cluster->errands;
    for (int i = 0; i < errands->wish_count; i++) {
        for (int seat = 0; (seat = next_waiting(core, &errands->wishes[i], seat)) < core->seats.top;
             seat++) {
            game_apply(&core->game, (Input){.kind = INPUT_TURN_BACK, .squad = (uint32_t)seat});
        }
    }
}
