// The firing-position solver. Soldiers choose one at a time, and a chosen place and its lane count
// as reserved from then on, so a squad fans out without any plan for the whole.
#pragma once

#include "server/sim/state.h"

// Sends a soldier to the best place within its leash from which to attack `foe`, or any enemy
// unless `only_that_foe`. True if it set off, or if its own place is good once friends have moved.
bool positions_solve(Sim *sim, int soldier, int foe, bool only_that_foe);

// Sends a rifle that is fighting a soldier in the open to cover close by, if there is any.
void positions_take_cover(Sim *sim, int soldier);
