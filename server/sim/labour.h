// What takes a soldier some time: using an object, or a medkit. A squad does one such thing at a
// time, and it is broken off by an order, a flash or, where the rules say so, a hit.
#pragma once

#include "server/sim/state.h"

// It ends with the request. `object` is zero for an item.
void labour_begin(Sim *sim, int soldier, EntityId object, int ticks, Request request);

void labour_step(Sim *sim);
