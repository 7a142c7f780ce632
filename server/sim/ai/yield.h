// Making way. A soldier who is asked steps off the other's route, or flattens itself against a
// wall, or, where there is no room for either, walks ahead until there is. It asks those in its own
// way in turn, and afterwards goes back.
#pragma once

#include "server/sim/ai/walk.h"
#include "server/sim/movement.h"

// Whether `blocker` makes way depends on who has right of way. One who was told to hold does so
// only if the asker has `no_other_way`.
void yield_ask(Sim *sim, int blocker, int asker, bool no_other_way);

Intent yield_step_aside(Sim *sim, int index, const Neighbours *near);

// Sends a soldier who has just finished making way back to what it was doing.
void yield_resume_if_over(Sim *sim, int index);
