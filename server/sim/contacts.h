// Marks for players, of where they have heard an enemy or have last seen one. A mark is all that
// they are told, and nothing in the Sim acts on one.
#pragma once

#include "server/sim/state.h"

// Whether a noise reaches that place. It goes half as far through walls.
bool contacts_carries(const Sim *sim, Circle noise, Vec2 ear);

// For those of the sides who have a soldier that it reaches.
void contacts_make_noise(Sim *sim, ContactKind kind, Circle noise, Sides among);

// For sides that saw the soldier there a tick ago, and no longer do.
void contacts_lose_sight(Sim *sim, int soldier, Vec2 at, Sides sides);

// After the shooting.
void contacts_step(Sim *sim);
