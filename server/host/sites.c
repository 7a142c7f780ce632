#include "server/host/sites.h"

#include "server/formats/sandbox.h"

static void build(Job *job) {
    Site *site = (Site *)job;
    site->sim = sandbox_build_map(site->world, site->map, &site->packed_map, &site->failure);
    if (site->sim) {
        int objects = sim_level(site->sim)->object_count;
        site->viewer = viewer_make(site->sim);
        site->gunfire = gunfire_make(tilemap_extent(sim_nav(site->sim)->map));

        site->states = ALLOC(uint8_t, objects);
        site->changes = ALLOC(int32_t, 2 * objects);
    }
}

static void tear_down(Job *job) {
    Site *site = (Site *)job;
    viewer_free(&site->viewer);
    sim_destroy(site->sim);
    buffer_free(&site->packed_map);
    gunfire_free(&site->gunfire);
    FREE_ALL(site->notices, site->states, site->changes, site->trail.previous.entities,
             site->trail.current.entities);
}

static void start_building(Sites *sites, const World *world, int map) {
    Site *site = sites->by_map[map] = ALLOC(Site, 1);
    *site = (Site){{.run = build}, world_desc(world), .map = map};
    worker_give(sites->builder, &site->job);
}

static void discard(Sites *sites, Site *site) {
    sites->by_map[site->map] = NULL;
    site->job.run = tear_down;
    worker_give(sites->builder, &site->job);
}

static void install(Sites *sites, Game *game, Site *site) {
    site->serial = ++sites->last_serial;
    site->flags_digest = ~world_flags(game->world)->digest;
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

// Effects wait for each player's next snapshot. The rest go out now.
static void sort_events(Site *site) {
    int count;
    const Event *events = sim_events(site->sim, &count);
    site->notice_count = 0;
    if (count > site->notice_capacity) {
        site->notice_capacity = 2 * count;
        RESIZE(site->notices, 0, site->notice_capacity);
    }
    for (int i = 0; i < count; i++) {
        Event event = events[i];
        if (!event_pass_through_fog(&event)) {
            continue;
        }
        if (!event_is_effect(&event)) {
            site->notices[site->notice_count++] = event;
        } else {
            gunfire_add(&site->gunfire, &event);
        }
    }
    gunfire_pack(&site->gunfire, sim_tick(site->sim));
}

static void look_at_object(Site *site, int object) {
    ObjectState state = sim_object_state(site->sim, object);
    if (state != site->states[object]) {
        site->states[object] = (uint8_t)state;
        site->changes[site->change_count++] = object;
        site->changes[site->change_count++] = (int32_t)state;
    }
}

// Only a flag changes an object, or the swing of a door.
static void note_changed_objects(Site *site, uint64_t flags_digest) {
    int count = site->flags_digest == flags_digest ? 0 : sim_level(site->sim)->object_count;
    site->flags_digest = flags_digest;
    site->change_count = 0;
    for (int i = 0; i < count; i++) {
        look_at_object(site, i);
    }
    for (int i = 0; i < site->notice_count; i++) {
        if (site->notices[i].type == EVENT_DOOR) {
            look_at_object(site, (int)site->notices[i].number);
        }
    }
}

void sites_refresh(Sites *sites, Game *game, int snapshot_rate) {
    for (int map = 0; map < sites->map_count; map++) {
        if (world_sim(game->world, map)) {
            Site *site = sites->by_map[map];
            viewer_refresh(&site->viewer);
            gunfire_forget_before(&site->gunfire,
                                  sim_tick(site->sim) -
                                      (Tick)((TICKS_PER_SECOND - 1) / snapshot_rate));
            sort_events(site);
            note_changed_objects(site, world_flags(game->world)->digest);
            game_record_site(game, site);
        }
    }
}

void sites_follow_world(Sites *sites, const World *world) {
    for (int map = 0; map < sites->map_count; map++) {
        Site *site = sites->by_map[map];
        if (!site && world_wants_map(world, map)) {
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
