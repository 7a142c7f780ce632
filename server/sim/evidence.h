// What a fight leaves behind for hostiles to notice: bodies, open doors and lamps that are out.
#pragma once

#include "server/sim/state.h"

// It does nothing unless the rules have hostiles notice such things.
void evidence_leave(Sim *sim, Evidence evidence);

void evidence_forget(Sim *sim, int index);

// Forgets what has been put right, and follows the bodies that are carried.
void evidence_review(Sim *sim);
