// The order to walk up to an object and use it.
#pragma once

#include "server/sim/state.h"

void errand_start(Sim *sim, int number, const Directive *order);

// Uses the object as soon as it is in reach, which ends the task.
void errand_step(Sim *sim, Task *task, const Party *party);
