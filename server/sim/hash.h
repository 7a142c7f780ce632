// Telling whether two runs are the same.
#pragma once

#include "server/sim/types.h"

// Of all that could make a later tick differ.
uint64_t sim_hash(const Sim *sim);
