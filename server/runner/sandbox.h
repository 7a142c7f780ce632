// A World with no server round it, for scenarios, for checking recordings and for tests.
#pragma once

#include <stdatomic.h>

#include "server/runner/saved_maps.h"
#include "server/world/world.h"

// One map, baked. Sandboxes on any threads may share it, and the last to let go frees it.
typedef struct Baking {
    Ground *ground;
    Commission commission; // what it was baked for
    int shown_count;       // how many of its objects players are told of
    atomic_int users;
} Baking;

// Release with sandbox_close, whether or not it was opened.
typedef struct Sandbox {
    World *world;
    Sim **sims;       // by map
    Baking **bakings; // likewise
    int *bake_counts; // likewise
    int *loadings;    // likewise: a number that no other loading of any map has had
    int loading_count;
    SavedMaps *saved_maps;
    // If set, it hears of each input once that is applied, and with NULL of each fresh start.
    void (*overhear)(void *context, const Input *input);
    void *context;
} Sandbox;

// Builds one of the world's maps. It may run on any thread. If `for_players` is not NULL, the map
// as clients get it is appended there. NULL on failure.
Sim *sandbox_build_map(const WorldDesc *desc, int map, const Commission *commission,
                       Buffer *for_players, Error *error);

// Only the second of those things, for a map that is loaded.
void sandbox_pack_map(const Sandbox *sandbox, int map, Buffer *for_players);

void sandbox_open(Sandbox *sandbox, const WorldDesc *desc);
void sandbox_close(Sandbox *sandbox);

// Opens one that is yet to be started afresh, and that shares what another has baked.
void sandbox_open_beside(Sandbox *sandbox, const Sandbox *other);

// Makes one that has just been so opened a copy of the other. False as world_copy is.
bool sandbox_become(Sandbox *sandbox, const Sandbox *other);

// Starts afresh on the same atlas and rules, and keeps what has been baked.
void sandbox_reopen(Sandbox *sandbox, const WorldDesc *desc);

// The world is told whether or not it succeeds.
bool sandbox_load(Sandbox *sandbox, int map, Error *error);

// As world_apply, but it also takes the inputs that set a scene.
void sandbox_apply(Sandbox *sandbox, const Input *input);

// Gives the world all that it waits for: every map that it wants, and a yes to every claim.
void sandbox_serve(Sandbox *sandbox);
