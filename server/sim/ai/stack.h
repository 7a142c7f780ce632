// Where soldiers stand for a breach: beside the door, and then round the room.
#pragma once

#include "server/sim/ai/doorways.h"

// Along the wall on both sides, the first of the party nearest the door; or, with no room there, in
// file behind. Each gives a place for every soldier of the party, in its order.
void stack_places_outside(Sim *sim, const Doorway *way, const Party *party, Vec2 *places);

// Along the inside of the wall and into its corners, where nobody is in another's lane. The first
// in goes farthest.
void stack_places_inside(Sim *sim, const Doorway *way, const Party *party, Vec2 *places);

// The middle of the room as the doorway shows it, for something thrown from `from`.
Vec2 stack_aim(const Sim *sim, const Doorway *way, Vec2 from, const Gear *gear);
