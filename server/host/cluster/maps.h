// Asking for the maps that squads are bound for, and giving up those that are empty.
#pragma once

#include "server/host/cluster/state.h"

// Adds both to the exchange.
void maps_list(Host *host);
void maps_list_known(
    Cluster *cluster); // so that the save sends the parts of any other that it gives

// After a turn that succeeded: hands over the squads whose map is another server's.
void maps_take_answers(Host *host);

// After one that failed: refuses the portals that they have taken.
void maps_turn_back(Host *host);
