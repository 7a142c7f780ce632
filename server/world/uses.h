// What using an object or an item does. Each family is a row of one table.
#pragma once

#include "server/world/state.h"

void uses_answer(World *world, Sim *sim, const Request *request);
