// On open floor, with nothing in its way, a soldier keeps its heading for a few ticks. Out of a
// fight, one who is turning, slowing or in company only coasts, for one. Neither looks at its route
// or searches for neighbours, and each only keeps off those that it had.
#pragma once

#include "server/sim/ai/walk.h"
#include "server/sim/movement.h"

// After a step that was thought out. Begins a stride, if nothing can need a thought before it ends.
void stride_consider(Sim *sim, int soldier, const Intent *intent, const Neighbours *near);

// Takes the next step of one. False if there is none, or it has been cut short.
bool stride_on(Sim *sim, int soldier);
