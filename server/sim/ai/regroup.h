// A squad that finds others where it was sent settles round them, strung out. If they soon leave,
// it closes up on the place.
#pragma once

#include "server/sim/state.h"

// Each tick of a task, and when it is complete.
void regroup_watch(const Sim *sim, Task *task);
void regroup_consider(const Sim *sim, Squad *squad, const Task *task);

void regroup_step(Sim *sim, int number);
