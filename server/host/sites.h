// Loading the maps that the world asks for and destroying those that it has done with, off the
// tick.
#pragma once

#include "server/host/game.h"
#include "server/host/holdings.h"
#include "server/host/logbook.h"

typedef struct Sites {
    Site **by_map; // NULL for one that is neither loaded nor loading
    int map_count;
    uint32_t last_serial;
    Worker *builder;
} Sites;

Sites sites_make(int map_count, bool has_thread);
void sites_free(Sites *sites);

// Frees every one, waiting for any that is being built, and makes room for another world's maps.
void sites_reset(Sites *sites, int map_count);

// Loads the start map before anyone has come, which shows that it can be played.
bool sites_load_start(Sites *sites, Game *game, Error *error);

// Before a step: hands the world the maps that are ready.
void sites_install(Sites *sites, Game *game, Logbook *logbook, Micros now);

// After it: works out what each map's players have in common.
void sites_refresh(Sites *sites, Game *game, int snapshot_rate);

// The same check, for a server that may not own that map. It is not kept.
bool sites_try_start(const Game *game, Error *error);

// Once the step's events have been dealt with. With no `holdings`, every map is this server's.
void sites_follow_world(Sites *sites, const World *world, const Holdings *holdings);
