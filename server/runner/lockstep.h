// A scenario in which time passes only when a program says so: JSON Lines in, and JSON Lines out.
#pragma once

#include "server/runner/scenario.h"
#include "server/sim/views.h"

// What a squad has been told of the tiles that have changed.
typedef struct GroundTold {
    int loading; // of the map that they are on
    Buffer tiles;
} GroundTold;

// Release with lockstep_close, whether or not it opened.
typedef struct Lockstep {
    Scenario *scenario; // not owned
    Log log;
    Sandbox sandbox;
    int next_order;
    int orders_waiting;             // for the next tick
    Viewer *viewers;                // by map
    int *told;                      // likewise: the baking that the program was last shown
    View view;                      // scratch
    GroundTold *ground_told;        // by squad
    Buffer states, objects, ground; // scratch
} Lockstep;

bool lockstep_open(Lockstep *lockstep, Scenario *scenario, const Log *log, Error *error);
void lockstep_close(Lockstep *lockstep);

// Appends the answer to `out`, if the line has one. A bad line changes nothing.
bool lockstep_take(Lockstep *lockstep, Bytes line, Buffer *out, Error *error);
