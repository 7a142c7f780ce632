// An object is awake while an enemy is about. Only then does it watch, and only then has it a body
// for soldiers to aim at. So thousands that are out of the way cost nothing.
#pragma once

#include "server/sim/types.h"

// It does nothing for NOBODY, or for one that can neither be hurt nor watch.
void waking_wake(Sim *sim, int object);
// Brings the bodies into line with their objects, and lets those sleep that nobody is near.
void waking_step(Sim *sim);
