// What using an object or an item does. Each family is a row of one table.
#pragma once

#include "server/world/state.h"

// Items being used, thrown, given and dropped. Each goes through a claim, as loot does.

void items_use(World *world, const Sim *sim, const Request *request);
void items_pay_for_throw(World *world, Sim *sim, const Request *request);
void items_give(World *world, const Sim *sim, const Request *request);
void items_drop(World *world, const Request *request);

// Answers those of a loaded map's requests of this step that have not been answered yet.
void uses_answer_requests(World *world, int map);
