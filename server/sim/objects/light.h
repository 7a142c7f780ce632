// Light and dark. It is dark where a `dark` object says so, unless a lamp that is lit has a line
// to the place.
#pragma once

#include "server/sim/types.h"

bool light_is_dark(const Sim *sim, Vec2 at);

// After everyone has moved: finds who is in the dark.
void light_step(Sim *sim);

// For an object that has been used: switches it, if it is a lamp, and the lamps that it names.
void sim_switch_lamps(Sim *sim, int object);
