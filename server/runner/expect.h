// The `expect` list that makes a scenario a test.
#pragma once

#include "server/world/world.h"

#include <jansson.h>

enum {
    MAX_EXPECTATIONS = 1024
};

// A count of events up to a tick; or a body, a flag, an item or an object at that tick.
typedef struct Expectation {
    json_t *given; // release with json_decref
    const struct Subject *subject;
    int tick;
    int least, most; // of whatever is counted
    int seen;        // events so far
} Expectation;

bool expect_read(const json_t *item, int last_tick, Expectation *expectation, Error *error);

// Call it after each step. False, saying why, on the tick at which it turns out not to hold.
bool expect_check(Expectation *expectation, const World *world, const Sim *sim, Error *error);
