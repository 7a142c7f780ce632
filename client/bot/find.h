// sortie-bot --find: lists the games on the local network, a JSON object a line.
#pragma once

#include "common/os/log.h"

// Returns the status to exit with.
int find_run(double seconds, const Log *log);
