// A scripted run: a map, squads, orders at set times and, to make it a test, what is expected.
#pragma once

#include "common/base/findings.h"
#include "common/os/log.h"
#include "server/runner/expect.h"
#include "server/runner/sandbox.h"
#include "server/runner/variety.h"

enum {
    MAX_SCENARIO_SECONDS = 86400,
    MAX_SCENARIO_ORDERS = 1000000,
    MAX_SQUAD_ACTIONS = 64,
};

// Owns all that it points to. Release with scenario_free, whether or not it was read.
typedef struct Scenario {
    Level level; // the one that it starts on
    Atlas atlas; // that map, and whatever it refers to
    Findings findings;
    Rules rules;
    uint32_t seed;
    int script_errors; // that it expects
    int ticks;
    SquadDesc *squads;
    Variety *varieties; // by squad
    int squad_count;
    bool has_players; // who join as on a server, in place of `squads`
    Input *actions;   // orders that a batch offers to each soldier of their squad
    int action_count;
    Input *goods; // what the squads start with
    int goods_count;
    Input *orders; // by tick, and as written within a tick
    int *order_ticks;
    int order_count;
    Expectation *expectations;
    int expectation_count;
} Scenario;

static inline uint32_t scenario_fold_seed(int64_t seed) {
    return (uint32_t)(seed ^ seed >> 32);
}

bool scenario_load(const char *path, const Log *log, Scenario *scenario, Error *error);

// `path` is where the text came from, for errors and for finding its map.
bool scenario_read(Bytes text, const char *path, const Log *log, Scenario *scenario, Error *error);

// No file, but a world as the server would load it, with players on each of its sides in turn.
bool scenario_of_world(const char *path, int players, int seconds, const Log *log,
                       Scenario *scenario, Error *error);
void scenario_free(Scenario *scenario);

// Opens a sandbox with the squads in place. The scenario must outlive it. The second starts one
// afresh that the first has opened, and bakes nothing again.
bool scenario_start(const Scenario *scenario, Sandbox *sandbox, Error *error);

bool scenario_restart(const Scenario *scenario, uint32_t seed, Sandbox *sandbox, Error *error);

// Gives each order of the next tick in turn, and then NULL. Start `*next_order` at zero.
const Input *scenario_next_order(const Scenario *scenario, const World *world, int *next_order);

// Runs the next tick with those.
void scenario_step(const Scenario *scenario, Sandbox *sandbox, int *next_order);

// The map that a trace shows and that expectations are about: the one that squad 0 is on.
// NULL if it is on none.
const Sim *scenario_scene(const World *world);
