// The fifth layer: from where a soldier wants to go to a velocity that gets on with the others.
#pragma once

#include "server/sim/ai/walk.h"
#include "server/sim/movement.h"

// Also turns the soldier, and asks whoever blocks it to make way.
Vec2 steering_velocity(Sim *sim, int soldier, const Intent *intent, const Neighbours *near);
