// Ground that can be opened: by a blast, by a charge that cuts a hole where it is fixed, or, if it
// is a window, by hand.
#pragma once

#include "server/sim/state.h"

// The way that could be made in that cell, through one that is still whole there. `by` has a bit
// for each BrokenBy that will do. Its `inward` may point either way.
bool breakables_find(const Sim *sim, Vec2 at, unsigned by, Doorway *way);

bool breakables_is_whole(const Sim *sim, const Doorway *way);
void breakables_open(Sim *sim, const Doorway *way);

// A blast must reach the face of it from close by.
void breakables_feel_blast(Sim *sim, int object, Circle blast);
