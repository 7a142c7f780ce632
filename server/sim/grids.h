// Keeping the grids, by which neighbours are found, in step with the bodies.
#pragma once

#include "server/sim/state.h"

void grids_open(Sim *sim);
void grids_close(Sim *sim);
void grids_unshare(Sim *sim);

// After the roll has grown.
void grids_reserve(Sim *sim);

void grids_index_soldiers(Sim *sim);
void grids_index_targets(Sim *sim);

// Filling the grids afresh for each of a thousand squads would take long, so newcomers are only
// listed, until the second is called.
void grids_note_newcomers(Sim *sim, const Squad *squad);
void grids_index_newcomers(Sim *sim);

// For when a soldier gets up, or is put somewhere.
static inline void grids_note_surprise(Sim *sim) {
    sim->grids.last_surprise = sim->age;
}
