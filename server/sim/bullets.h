// Bullets in flight. Each tick's stretch is swept against walls and bodies, so none is skipped.
#pragma once

#include "server/sim/state.h"

// While the pool is full, nobody attacks.
bool bullets_have_room(const Sim *sim);
void bullets_fire(Sim *sim, int soldier, int foe, Vec2 aim);
void bullets_step(Sim *sim);
