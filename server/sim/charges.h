// Charges. One is a grenade that is fixed to a door or a wall. It waits for its go-code and for
// friends to stand clear, opens that, and goes off on the far side.
#pragma once

#include "server/sim/state.h"

#define CLEAR_OF_A_CHARGE 1.1f

// There must be room for a grenade. Returns its place among them.
int charges_plant(Sim *sim, int soldier, int gear, const Doorway *way, const Directive *order);

// Just before the grenades' step.
void charges_step(Sim *sim);
