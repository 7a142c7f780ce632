#include "server/library/film.h"

#include "server/host/game.h"

#include <string.h>

struct Film {
    Recorder recorder;
    char *path;
    Sandbox *sandbox;
    Instance *instances; // by map
    uint32_t last_serial;
    Log log;
    Buffer trouble; // that the recorder has logged
};

static void drop(Instance *instance) {
    instance_close(instance);
    buffer_free(&instance->packed_map);
    *instance = (Instance){0};
}

static void add_start(Film *film) {
    World *world = film->sandbox->world;
    film->recorder.lead = (Tick)film->recorder.ticks;
    recorder_add_world(&film->recorder, world_desc(world),
                       game_welcome(&(Game){.world = world}, TICKS_PER_SECOND), &film->log);
    recorder_add_armoury(&film->recorder, world_armoury(world));
}

static void add_map(Film *film, int map) {
    const World *world = film->sandbox->world;
    Instance *instance = &film->instances[map];
    drop(instance);
    *instance = (Instance){.world = world_desc(world),
                           .map = map,
                           .serial = ++film->last_serial,
                           .sim = world_sim(world, map),
                           .objects_digest = ~world_flags(world)->digest};
    instance->saved_parts =
        saved_maps_find(film->sandbox->saved_maps, world_desc(world)->atlas->maps[map].name);
    instance->is_resumed = instance->saved_parts;
    if (instance->sim) {
        sandbox_pack_map(film->sandbox, map, &instance->packed_map);
        instance_open(instance);
    }
    recorder_add_instance(&film->recorder, instance);
}

static void overhear(void *context, const Input *input) {
    Film *film = context;
    if (!input) {
        add_start(film);
    } else if (input->kind == INPUT_LOADED) {
        add_map(film, (int)input->loaded.map);
    } else {
        recorder_add_input(&film->recorder, input);
    }
}

Film *film_start(const char *path, Sandbox *sandbox, Error *error) {
    Film *film = ALLOC(Film, 1);
    *film = (Film){.path = alloc_text(path),
                   .sandbox = sandbox,
                   .instances = ALLOC(Instance, world_desc(sandbox->world)->atlas->map_count),
                   .log.kept = &film->trouble};
    sandbox->overhear = overhear;
    sandbox->context = film;
    if (!recorder_start(&film->recorder, film->path, error)) {
        film_finish(film, &(Error){0});
        return NULL;
    }
    return film;
}

void film_add_tick(Film *film) {
    const World *world = film->sandbox->world;
    for (int map = 0; map < world_desc(world)->atlas->map_count; map++) {
        if (world_sim(world, map)) {
            instance_refresh(&film->instances[map], world, TICKS_PER_SECOND);
            recorder_add_view(&film->recorder, world, &film->instances[map]);
        }
    }
    recorder_add_step(&film->recorder, world, &film->log);
}

bool film_finish(Film *film, Error *error) {
    if (!film) {
        return true;
    }
    bool ok = recorder_finish(&film->recorder, &film->log);
    if (!ok) {
        size_t label = strlen("error: ");
        error_format(error, "%.*s", (int)(film->trouble.size - label - 1),
                     film->trouble.bytes + label);
        error->may_pass = true;
    }
    for (int map = 0; map < world_desc(film->sandbox->world)->atlas->map_count; map++) {
        drop(&film->instances[map]);
    }
    film->sandbox->overhear = NULL;
    FREE_ALL(film->path, film->instances, film->trouble.bytes, film);
    return ok;
}
