// When a soldier stops marching to fight, and when it looks for a better place to fight from.
#pragma once

#include "server/sim/state.h"

void engage(Sim *sim, int index);
