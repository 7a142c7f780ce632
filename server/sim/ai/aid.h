// Going to the fallen. Reviving itself is in ../recovery.c, and needs only a friend close by.
#pragma once

#include "server/sim/state.h"

// Each tick for a fallen soldier: brings the nearest friend who has nothing better to do.
void aid_call(Sim *sim, int fallen);

// Whether one of their own squad lies where one of them would go to help.
bool aid_is_needed(const Sim *sim, const Party *party);
