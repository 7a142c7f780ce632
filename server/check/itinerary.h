// Goals for walkers, and the portal to make for when a goal is somewhere else.
#pragma once

#include "server/runner/sandbox.h"

#define NEAREST_GOAL 3.0f // any nearer, and a walker would have arrived already

typedef struct Goal {
    int map;
    Vec2 at;
} Goal;

typedef struct Gate {
    Goal from, to;
} Gate;

// Release with itinerary_free, whether or not it was made.
typedef struct Itinerary {
    int map_count;
    Sim **maps; // only read
    Gate *gates;
    int gate_count;
} Itinerary;

// Uses the portals that `flags` leave open.
bool itinerary_make(Itinerary *itinerary, const WorldDesc *desc, const Flags *flags, Error *error);
void itinerary_free(Itinerary *itinerary);

// Somewhere that the body fits: in any room of a map that can be got to or, as often as that map
// has floor in no room, on floor that can be got to. False if there is no such place far enough.
bool itinerary_choose(const Itinerary *itinerary, Rng *rng, Goal from, Goal *goal);

// The first portal on the way, or NULL if there is none to take.
const Gate *itinerary_next_gate(const Itinerary *itinerary, Goal from, Goal to);
