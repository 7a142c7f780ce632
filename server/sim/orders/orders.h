// The first layer: checking, queueing and starting what a squad is told.
#pragma once

#include "server/sim/state.h"

// An order that cannot be carried out changes nothing, and gives an EVENT_REJECTED.
void orders_give(Sim *sim, int squad, const Order *order);

// Steps each task, and starts each queued order whose soldiers have finished what came before it.
void orders_step(Sim *sim, int number);

// The go-code that a soldier stands ready for, or zero.
int orders_awaited_code(const Sim *sim, int soldier);
