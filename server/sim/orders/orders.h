// The first layer: checking, queueing and starting what a squad is told.
#pragma once

#include "server/sim/types.h"

// An order that cannot be carried out changes nothing, and gives an EVENT_REJECTED.
void orders_give(Sim *sim, int squad, const Order *order);

// Steps each task, and starts each queued order whose soldiers have finished what came before it.
void orders_step(Sim *sim, int number);

// The go-code that a soldier stands ready for, or zero.
int orders_awaited_code(const Sim *sim, int soldier);

// What a squad is doing and is to do, as orders that would have it do the same. Returns how many,
// which is no more than a SquadPlan holds.
int sim_list_orders(const Sim *sim, int number, Order *orders);

// The squad, if it is here, and then players of its side who are near. Returns how many.
int sim_list_planners(const Sim *sim, int number, int squads[MAX_PLANS_SHOWN]);
