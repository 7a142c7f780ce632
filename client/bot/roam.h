// A bot's whole mind: every few seconds it attacks something that it can see, or goes somewhere.
#pragma once

#include "client/core/session.h"
#include "common/base/rng.h"

typedef struct Roamer {
    Rng rng;
    Micros next_order;
    bool uses_objects; // it also opens chests and takes portals
} Roamer;

void roam(Roamer *roamer, Session *session);
