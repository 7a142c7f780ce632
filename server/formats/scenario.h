// A scripted run: a map, squads, orders at set times and, to make it a test, what is expected.
#pragma once

#include "common/base/findings.h"
#include "common/os/log.h"
#include "server/formats/expect.h"
#include "server/formats/sandbox.h"

enum {
    MAX_SCENARIO_SECONDS = 86400,
    MAX_SCENARIO_ORDERS = 1000000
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
    int squad_count;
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
void scenario_free(Scenario *scenario);
