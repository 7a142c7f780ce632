// What the fallen drop: paid to whoever earned it, or else left lying as a pickup.
#pragma once

#include "server/world/state.h"

void drops_answer(World *world, int map, const Request *request);

// For a drop that could not be paid after all.
void drops_lay_down(World *world, const Claim *drop);
