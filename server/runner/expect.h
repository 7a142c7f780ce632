// The `expect` list that makes a scenario a test.
#pragma once

#include "protocol/codec/json_read.h"
#include "server/world/world.h"

enum {
    MAX_EXPECTATIONS = 1024
};

// Either a count of events up to a tick, or the state of one body at that tick.
typedef struct Expectation {
    int tick;
    int event;       // an EventType, or -1 for a body
    int least, most; // of the count, or of the body's hp
    int id;
    Vec2 near;
    double within; // negative if it may be anywhere

    int seen; // events counted so far
} Expectation;

bool expect_read(const json_t *item, int last_tick, Expectation *expectation, Error *error);

// Call it after each step. False, saying why, on the tick at which it turns out not to hold.
bool expect_check(Expectation *expectation, const World *world, const Sim *sim, Error *error);
