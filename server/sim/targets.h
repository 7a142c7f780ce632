// Targets: bodies that are knocked about, drift home, die and come back.
#pragma once

#include "server/sim/state.h"

void targets_place(Sim *sim, const Level *level);
void targets_step(Sim *sim);
void targets_knock(Sim *sim, int body, Vec2 direction);
void targets_died(Sim *sim, int body);
