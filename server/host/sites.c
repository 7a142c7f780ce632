#include "server/host/sites.h"

#include "server/formats/sandbox.h"

static void build(Job *job) {
    Site *site = (Site *)job;
    site->sim = sandbox_build_map(site->world, site->map, &site->commission, &site->packed_map,
                                  &site->failure);
    if (site->sim) {
        site_open(site);
    }
}

static void tear_down(Job *job) {
    Site *site = (Site *)job;
    site_close(site);
    sim_destroy(site->sim);
    buffer_free(&site->packed_map);
}

static void start_building(Sites *sites, const World *world, int map) {
    Site *site = sites->by_map[map] = ALLOC(Site, 1);
    *site = (Site){
        {.run = build}, world_desc(world), .map = map, .commission = *world_commission(world, map)};
    worker_give(sites->builder, &site->job);
}

static void discard(Sites *sites, Site *site) {
    sites->by_map[site->map] = NULL;
    site->job.run = tear_down;
    worker_give(sites->builder, &site->job);
}

static void install(Sites *sites, Game *game, Site *site) {
    site->serial = ++sites->last_serial;
    site->objects_digest = ~world_flags(game->world)->digest;
    game_install(game, site);
}

bool sites_load_start(Sites *sites, Game *game, Error *error) {
    start_building(sites, game->world, game->atlas->start);
    Site *site = (Site *)worker_take(sites->builder, true);
    *error = site->failure;
    if (site->sim) {
        install(sites, game, site);
    }
    return site->sim;
}

void sites_install(Sites *sites, Game *game, Logbook *logbook, Micros now) {
    for (Job *job; (job = worker_take(sites->builder, false));) {
        Site *site = (Site *)job;
        if (job->run == tear_down) {
            free(site);
            continue;
        }
        install(sites, game, site);
        if (!site->sim) {
            logbook_note(logbook, now, "a map cannot be played: %s", site->failure.text);
            discard(sites, site);
        }
    }
}

typedef struct Refreshing {
    const World *world;
    int snapshot_rate;
    Site *sites[MAX_WORLD_MAPS];
} Refreshing;

static void refresh(void *context, int index, int hand) {
    (void)hand;
    Refreshing *all = context;
    site_refresh(all->sites[index], all->world, all->snapshot_rate);
}

void sites_refresh(Sites *sites, Game *game, int snapshot_rate) {
    Refreshing all = {game->world, snapshot_rate, {NULL}};
    int count = 0;
    for (int map = 0; map < sites->map_count; map++) {
        if (world_sim(game->world, map)) {
            all.sites[count++] = sites->by_map[map];
        }
    }
    crew_share(world_desc(game->world)->crew, count, refresh, &all);
    for (int i = 0; i < count; i++) {
        game_record_site(game, all.sites[i]);
    }
}

bool sites_try_start(const Game *game, Error *error) {
    Sim *sim = sandbox_build_map(world_desc(game->world), game->atlas->start, &(Commission){0},
                                 NULL, error);
    bool is_playable = sim;
    sim_destroy(sim);
    return is_playable;
}

void sites_follow_world(Sites *sites, const World *world, const Holdings *holdings) {
    for (int map = 0; map < sites->map_count; map++) {
        Site *site = sites->by_map[map];
        if (!site && world_wants_map(world, map) &&
            (!holdings || holdings_find(holdings, world_desc(world)->atlas->maps[map].name))) {
            start_building(sites, world, map);
        } else if (site && site->serial && !world_sim(world, map)) {
            discard(sites, site);
        }
    }
}

static void clear(Sites *sites) {
    for (Job *job; (job = worker_take(sites->builder, true));) {
        if (job->run == tear_down) {
            free(job);
        }
    }
    for (int map = 0; map < sites->map_count; map++) {
        if (sites->by_map[map]) {
            tear_down(&sites->by_map[map]->job);
            free(sites->by_map[map]);
        }
    }
    free((void *)sites->by_map);
}

Sites sites_make(int map_count, bool has_thread) {
    return (Sites){ALLOC(Site *, map_count), map_count, .builder = worker_start(has_thread)};
}

void sites_free(Sites *sites) {
    clear(sites);
    worker_stop(sites->builder);
}

void sites_reset(Sites *sites, int map_count) {
    clear(sites);
    sites->by_map = ALLOC(Site *, map_count);
    sites->map_count = map_count;
}
