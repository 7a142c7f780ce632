// sortie-sim play: a run in lock-step, with JSON Lines in and out.
#pragma once

#include "common/os/log.h"
#include "server/library/sortie.h"

// Until its input ends. Returns the status to exit with.
int sim_play(sortie_run *run, const Log *log);

// Writes what the run has logged.
void sim_pass_on_log(sortie_run *run, const Log *log);
