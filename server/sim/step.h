// One tick.
#pragma once

#include "server/sim/types.h"

// Whatever changes a Sim between steps, and is part of the next, calls this first.
void sim_begin_tick(Sim *sim);
// Runs one tick with up to MAX_TICK_INPUTS orders, counting any that were applied since the last.
// Any values are safe: a bad order is rejected with an event, and other inputs are ignored.
void sim_apply(Sim *sim, const Input *input);
void sim_step(Sim *sim, const Input *inputs, int count);

// Works out who sees whom, for a view before the first step.
void sim_look(Sim *sim);
