// The fourth layer: from a route to the point that a soldier heads for this tick.
#pragma once

#include "server/sim/ai/walk.h"

// Also brings the walk's `leg`, `left` and `space_ahead` up to date.
Intent follow_route(Sim *sim, int soldier);

// Asks for a fresh path to its goal, unless it did so a moment ago.
void follow_replan(Sim *sim, int index);
