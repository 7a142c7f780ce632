// Dividing a storey into rooms.
#pragma once

#include "server/generator/town.h"

// The stairwell is in the same place on each storey of a house.
void floor_plan_draw(Town *town, Lot *lot, int floor);
