#include "server/host/sites.h"

#include "server/formats/sandbox.h"

static void build(Job *job) {
    Site *site = (Site *)job;
    site->sim = sandbox_build_map(site->world, site->map, &site->packed_map, &site->failure);
    if (site->sim) {
        int objects = sim_level(site->sim)->object_count;
        site->viewer = viewer_make(site->sim);
        site->gunfire = gunfire_make(tilemap_extent(sim_nav(site->sim)->map));
        site->notices = ALLOC(Event, sim_max_events(site->sim));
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

static void start_building(Host *host, int map) {
    Site *site = host->sites[map] = ALLOC(Site, 1);
    *site = (Site){{.run = build}, world_desc(host->world), .map = map};
    worker_give(host->builder, &site->job);
}

static void discard(Host *host, Site *site) {
    host->sites[site->map] = NULL;
    site->job.run = tear_down;
    worker_give(host->builder, &site->job);
}

static void install(Host *host, Site *site) {
    site->serial = ++host->site_serial;
    site->flags_digest = ~world_flags(host->world)->digest;
    world_install(host->world, site->map, site->sim);
    recorder_add_site(&host->recorder, site);
    if (!site->sim) {
        host_log_limited(host, "a map cannot be played: %s", site->failure.text);
        discard(host, site);
    }
}

bool sites_load_start(Host *host, Error *error) {
    start_building(host, host->atlas->start);
    Site *site = (Site *)worker_take(host->builder, true);
    *error = site->failure;
    if (site->sim) {
        install(host, site);
    }
    return site->sim;
}

void sites_install(Host *host) {
    for (Job *job; (job = worker_take(host->builder, false));) {
        if (job->run == build) {
            install(host, (Site *)job);
        } else {
            free(job);
        }
    }
}

// Effects wait for each player's next snapshot. The rest go out now.
static void sort_events(Site *site) {
    int count;
    const Event *events = sim_events(site->sim, &count);
    site->notice_count = 0;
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

static void note_changed_objects(Site *site, uint64_t flags_digest) {
    int count = site->flags_digest == flags_digest ? 0 : sim_level(site->sim)->object_count;
    site->flags_digest = flags_digest;
    site->change_count = 0;
    for (int i = 0; i < count; i++) {
        ObjectState state = sim_object_state(site->sim, i);
        if (state != site->states[i]) {
            site->states[i] = (uint8_t)state;
            site->changes[site->change_count++] = i;
            site->changes[site->change_count++] = (int32_t)state;
        }
    }
}

Ints site_list_states(const Site *site, int *cursor, int32_t *numbers, int capacity) {
    Ints list = {.values = numbers};
    for (; *cursor < sim_level(site->sim)->object_count && list.count + 2 <= capacity; ++*cursor) {
        if (site->states[*cursor] != OBJECT_READY) {
            numbers[list.count++] = *cursor;
            numbers[list.count++] = site->states[*cursor];
        }
    }
    return list;
}

void sites_refresh(Host *host) {
    for (int map = 0; map < host->atlas->map_count; map++) {
        if (world_sim(host->world, map)) {
            Site *site = host->sites[map];
            viewer_refresh(&site->viewer);
            gunfire_forget_before(&site->gunfire,
                                  sim_tick(site->sim) -
                                      (Tick)((TICKS_PER_SECOND - 1) / host->snapshot_rate));
            sort_events(site);
            note_changed_objects(site, world_flags(host->world)->digest);
            recorder_add_view(&host->recorder, site);
        }
    }
}

void sites_follow_world(Host *host) {
    for (int map = 0; map < host->atlas->map_count; map++) {
        Site *site = host->sites[map];
        if (!site && world_wants_map(host->world, map)) {
            start_building(host, map);
        } else if (site && site->serial && !world_sim(host->world, map)) {
            discard(host, site);
        }
    }
}

void sites_clear(Host *host) {
    for (Job *job; (job = worker_take(host->builder, true));) {
        if (job->run == tear_down) {
            free(job);
        }
    }
    for (int map = 0; map < host->atlas->map_count; map++) {
        if (host->sites[map]) {
            tear_down(&host->sites[map]->job);
            free(host->sites[map]);
        }
    }
    free((void *)host->sites);
}
