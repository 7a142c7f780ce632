// Noticing that a soldier is getting nowhere, and trying ever stronger cures.
#pragma once

#include "server/sim/ai/walk.h"
#include "server/sim/movement.h"

// Call it each tick that a soldier walks. It may change the intent, or end the walk.
void stuck_watch(Sim *sim, int soldier, const Neighbours *near, Intent *intent);
