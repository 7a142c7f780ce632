// Keeping a formation together on the way. Only a soldier's pace depends on the others, so none can
// be left waiting for one who is stuck.
#pragma once

#include "server/sim/state.h"

// Each tick of a march: sets paces, and lets soldiers trade the places that they will end at.
void march_keep(Sim *sim, const Task *task, const Party *party);

// Whether that has anything to do in this tick.
bool march_is_due(const Sim *sim, const Task *task, int leader);
