// A scripted run: a map, squads, orders at set times and, to make it a test, what is expected.
#pragma once

#include "server/formats/expect.h"
#include "server/sim/sim.h"

enum {
    MAX_SCENARIO_SECONDS = 86400,
    MAX_SCENARIO_ORDERS = 1000000
};

// Owns all that it points to. Release with scenario_free, whether or not it was read.
typedef struct Scenario {
    Level level;
    Rules rules;
    uint64_t seed;
    int ticks;
    SquadDesc *squads;
    int squad_count;
    Input *orders; // by tick, and as written within a tick
    int *order_ticks;
    int order_count;
    Expectation *expectations;
    int expectation_count;
} Scenario;

bool scenario_load(const char *path, Scenario *scenario, Error *error);

// `path` is where the text came from, for errors and for finding its map.
bool scenario_read(Bytes text, const char *path, Scenario *scenario, Error *error);
void scenario_free(Scenario *scenario);

// A Sim with the squads in place, or NULL.
Sim *scenario_start(const Scenario *scenario, Error *error);

// Runs the next tick with its orders. Start `*next_order` at zero.
void scenario_step(const Scenario *scenario, Sim *sim, int *next_order);
