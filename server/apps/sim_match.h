// sortie-sim match: two bots that speak the stdio bridge's lines play each other in lock-step.
#pragma once

#include "common/os/log.h"
#include "server/library/sortie.h"

typedef struct MatchDesc {
    const char *bots[2]; // shell commands
    int games, turn_ms;
} MatchDesc;

// By its path or its name, as the server finds it. NULL unless it has two sides.
sortie_run *match_open_world(const char *world, int seconds, sortie_error *error);

// Prints the result, and returns the status to exit with.
int match_play(sortie_run *run, const MatchDesc *desc, const Log *log);
