// What using an object or an item does. Whatever must be saved goes through a claim.
#pragma once

#include "server/world/state.h"

// Answers those of a loaded map's requests of this step that have not been answered yet.
void uses_answer_requests(World *world, int map);
