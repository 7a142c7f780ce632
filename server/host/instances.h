// Loading the maps that the world asks for and destroying those that it has done with, off the
// tick.
#pragma once

#include "server/host/cluster/owned_maps.h"
#include "server/host/game.h"
#include "server/host/logbook.h"

typedef struct Instances {
    Instance **by_map; // NULL for one that is neither loaded nor loading
    int map_count;
    uint32_t last_serial;
    Worker *builder;
} Instances;

Instances instances_make(int map_count, bool has_thread);
void instances_free(Instances *instances);

// Frees every one, waiting for any that is being built, and makes room for another world's maps.
void instances_reset(Instances *instances, int map_count);

// Loads the start map before anyone has come, which shows that it can be played.
bool instances_load_start(Instances *instances, Game *game, Error *error);

// Before a step: hands the world the maps that are ready.
void instances_install(Instances *instances, Game *game, Logbook *logbook, Micros now);

// After it: works out what each map's players have in common.
void instances_refresh(Instances *instances, Game *game, int snapshot_rate);

// The same check, for a server that may not own that map. It is not kept.
bool instances_try_start(const Game *game, Error *error);

// Once the step's events have been dealt with. With no `owned_maps`, every map is this server's.
void instances_follow_world(Instances *instances, const Game *game, const OwnedMaps *owned_maps);
