// What using an object or an item does. Each family is a row of one table.
#pragma once

#include "server/world/state.h"

void uses_answer(World *world, Sim *sim, const Request *request);

// Tells a squad that it has used an object.
void uses_report(World *world, int squad, FamilyId family, const char *key, const char *text);
