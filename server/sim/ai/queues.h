// The queues in which soldiers wait for a path. A soldier is in one at most.
#pragma once

#include "server/sim/state.h"

// One who is already in that queue keeps its place.
void queue_join(Sim *sim, Queue *queue, int soldier);
void queue_leave(Sim *sim, int soldier);
