// The second layer: finding paths within the tick's search budget. Short, middling and long paths
// each have a desk, and the desks share the budget, so long searches hold up only each other.
#pragma once

#include "server/sim/state.h"

void paths_open(Sim *sim);
void paths_close(Sim *sim);

// Replaces whatever the soldier had asked for; PATH_NONE withdraws it. Until the answer comes, a
// soldier keeps to the route that it has, or stands if it has none.
void paths_request(Sim *sim, int index, PathRequest request);

void paths_serve(Sim *sim);
