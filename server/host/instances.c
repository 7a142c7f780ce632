#include "server/host/instances.h"

#include "server/runner/sandbox.h"

static void build(Job *job) {
    Instance *instance = (Instance *)job;
    instance->sim = sandbox_build_map(instance->world, instance->map, &instance->commission,
                                      &instance->packed_map, &instance->failure);
    if (instance->sim) {
        instance->is_resumed = map_state_restore(instance->sim, instance->saved_parts);
        instance_open(instance);
    }
}

static void tear_down(Job *job) {
    Instance *instance = (Instance *)job;
    instance_close(instance);
    sim_destroy(instance->sim);
    buffer_free(&instance->packed_map);
    json_decref(instance->saved_parts);
}

static void start_building(Instances *instances, const Game *game, int map) {
    const World *world = game->world;
    Instance *instance = instances->by_map[map] = ALLOC(Instance, 1);
    *instance = (Instance){
        {.run = build},
        world_desc(world),
        .map = map,
        .commission = *world_commission(world, map),
        .saved_parts = json_incref(saved_maps_find(game->saved_maps, game->atlas->maps[map].name))};
    worker_give(instances->builder, &instance->job);
}

static void discard(Instances *instances, Instance *instance) {
    instances->by_map[instance->map] = NULL;
    instance->job.run = tear_down;
    worker_give(instances->builder, &instance->job);
}

static void install(Instances *instances, Game *game, Instance *instance) {
    instance->serial = ++instances->last_serial;
    instance->objects_digest = ~world_flags(game->world)->digest;
    game_install(game, instance);
}

bool instances_load_start(Instances *instances, Game *game, Error *error) {
    if (saved_maps_find(game->saved_maps, game->atlas->maps[game->atlas->start].name)) {
        return instances_try_start(game, error); // its fight waits for its players
    }
    start_building(instances, game, game->atlas->start);
    Instance *instance = (Instance *)worker_take(instances->builder, true);
    *error = instance->failure;
    if (instance->sim) {
        install(instances, game, instance);
    }
    return instance->sim;
}

void instances_install(Instances *instances, Game *game, Logbook *logbook, Micros now) {
    for (Job *job; (job = worker_take(instances->builder, false));) {
        Instance *instance = (Instance *)job;
        if (job->run == tear_down) {
            free(instance);
            continue;
        }
        if (instance->sim && instance->saved_parts && !instance->is_resumed) {
            logbook_note(logbook, now,
                         "the map '%s' has changed since it was saved, so it starts afresh",
                         game->atlas->maps[instance->map].name);
        }
        install(instances, game, instance);
        if (!instance->sim) {
            logbook_note(logbook, now, "a map cannot be played: %s", instance->failure.text);
            discard(instances, instance);
        }
    }
}

typedef struct Refreshing {
    const World *world;
    int snapshot_rate;
    Instance *instances[MAX_WORLD_MAPS];
} Refreshing;

static void refresh(void *context, int index, int hand) {
    (void)hand;
    Refreshing *all = context;
    instance_refresh(all->instances[index], all->world, all->snapshot_rate);
}

void instances_refresh(Instances *instances, Game *game, int snapshot_rate) {
    Refreshing all = {game->world, snapshot_rate, {NULL}};
    int count = 0;
    for (int map = 0; map < instances->map_count; map++) {
        if (world_sim(game->world, map)) {
            all.instances[count++] = instances->by_map[map];
        }
    }
    crew_share(world_desc(game->world)->crew, count, refresh, &all);
    for (int i = 0; i < count; i++) {
        game_record_instance(game, all.instances[i]);
    }
}

bool instances_try_start(const Game *game, Error *error) {
    Sim *sim = sandbox_build_map(world_desc(game->world), game->atlas->start, &(Commission){0},
                                 NULL, error);
    bool is_playable = sim;
    sim_destroy(sim);
    return is_playable;
}

void instances_follow_world(Instances *instances, const Game *game, const OwnedMaps *owned_maps) {
    const World *world = game->world;
    for (int map = 0; map < instances->map_count; map++) {
        Instance *instance = instances->by_map[map];
        if (!instance && world_wants_map(world, map) &&
            (!owned_maps ||
             owned_maps_find(owned_maps, world_desc(world)->atlas->maps[map].name))) {
            start_building(instances, game, map);
        } else if (instance && instance->serial && !world_sim(world, map)) {
            discard(instances, instance);
        }
    }
}

static void clear(Instances *instances) {
    for (Job *job; (job = worker_take(instances->builder, true));) {
        if (job->run == tear_down) {
            free(job);
        }
    }
    for (int map = 0; map < instances->map_count; map++) {
        if (instances->by_map[map]) {
            tear_down(&instances->by_map[map]->job);
            free(instances->by_map[map]);
        }
    }
    free((void *)instances->by_map);
}

Instances instances_make(int map_count, bool has_thread) {
    return (Instances){ALLOC(Instance *, map_count), map_count,
                       .builder = worker_start(has_thread)};
}

void instances_free(Instances *instances) {
    clear(instances);
    worker_stop(instances->builder);
}

void instances_reset(Instances *instances, int map_count) {
    clear(instances);
    instances->by_map = ALLOC(Instance *, map_count);
    instances->map_count = map_count;
}
