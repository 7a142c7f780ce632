// Targets: bodies that are knocked about, drift home, die and come back.
#pragma once

#include "server/sim/state.h"

void targets_open(Sim *sim);

// A dead one starts to clear its home a little before it returns, so that nobody is caught inside.
bool target_is_solid(const Sim *sim, int body);
void targets_step(Sim *sim);
void targets_knock(Sim *sim, int body, Vec2 direction);
void targets_died(Sim *sim, int body);
