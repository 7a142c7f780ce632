// Taking the stairs: the portals that join the parts of one map. An order for a point on another
// storey becomes a climb, at the end of which it is given again.
#pragma once

#include "server/sim/state.h"

// Returns those of its soldiers who have set off for some stairs.
Members stairs_send_up(Sim *sim, int number, const Directive *order);
