// A World with no server round it, for scenarios, for checking recordings and for tests.
#pragma once

#include "server/runner/saved_maps.h"
#include "server/world/world.h"

// Release with sandbox_close, whether or not it was opened.
typedef struct Sandbox {
    World *world;
    Sim **sims;              // by map
    Ground **grounds;        // likewise; each is baked once
    Commission *commissions; // likewise: what each was baked for
    int *shown_counts;       // likewise: how many of its objects players are told of
    int *bakings;            // likewise: how often it has been baked
    int *loadings;           // likewise: a number that no other loading of any map has had
    int loading_count;
    SavedMaps *saved_maps;
} Sandbox;

// Builds one of the world's maps. It may run on any thread. If `for_players` is not NULL, the map
// as clients get it is appended there. NULL on failure.
Sim *sandbox_build_map(const WorldDesc *desc, int map, const Commission *commission,
                       Buffer *for_players, Error *error);

void sandbox_open(Sandbox *sandbox, const WorldDesc *desc);
void sandbox_close(Sandbox *sandbox);

// Starts afresh on the same atlas and rules, and keeps what has been baked.
void sandbox_reopen(Sandbox *sandbox, const WorldDesc *desc);

// The world is told whether or not it succeeds.
bool sandbox_load(Sandbox *sandbox, int map, Error *error);

// Gives the world all that it waits for: every map that it wants, and a yes to every claim.
void sandbox_serve(Sandbox *sandbox);
