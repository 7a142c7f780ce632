// The second layer: paths, found first come first served within the tick's search budget.
#pragma once

#include "server/sim/state.h"

// Replaces whatever the soldier had asked for; PATH_NONE withdraws it. Until the answer comes, a
// soldier keeps to the route that it has, or stands if it has none.
void paths_request(Sim *sim, int index, PathRequest request);

void paths_serve(Sim *sim);
