// The order to breach: come up to a door, stack beside it, wait for the go-code if there is one,
// open it, throw, and go in to the corners.
#pragma once

#include "server/sim/state.h"

// Why the squad cannot, or REFUSAL_NONE.
Refusal breach_check(const Sim *sim, int squad, const Directive *order);
void breach_start(Sim *sim, int squad, const Directive *order);
void breach_step(Sim *sim, Task *task, const Party *party);
