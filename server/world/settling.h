// What becomes of claims once the disk has answered: they pay, or they are released.
#pragma once

#include "server/world/state.h"

// The oldest `count` of those that wait.
void settling_close_claims(World *world, uint32_t count, bool saved);
