// Many bots in one process, each on its own connection, roaming and auditing what they are sent.
#pragma once

#include "client/core/login.h"

typedef struct SoakDesc {
    int count, seed;
    double seconds;
    double stay; // seconds, on average, before a bot leaves and a new one joins; zero for ever
    Faults faults;
    bool json;
    bool come_back; // as themselves, and not as new ones
    bool are_saved; // as players are; otherwise they are guests
} SoakDesc;

// Shows progress on the login's log, prints the report, and returns the status to exit with.
int soak_run(Login *login, const SoakDesc *desc);
