// Items being used, thrown, given and dropped. Each goes through a claim, as loot does.
#pragma once

#include "server/world/state.h"

void items_use(World *world, const Sim *sim, const Request *request);
void items_pay_for_throw(World *world, Sim *sim, const Request *request);
void items_give(World *world, const Sim *sim, const Request *request);
void items_drop(World *world, const Request *request);
