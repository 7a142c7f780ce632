// A bot's whole mind: every few seconds it attacks something that it can see, or goes somewhere.
#pragma once

#include "client/core/session.h"
#include "common/base/rng.h"

typedef struct Roamer {
    Rng rng;
    Micros next_order;
} Roamer;

void roam(Roamer *roamer, Session *session);
