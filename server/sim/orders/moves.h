// The orders move, attack_move and attack, and the parts of them that others go by.
#pragma once

#include "server/sim/state.h"

// One tick of going to the task's destination. It returns who is going, since the fallen may join.
Party moves_go_on(Sim *sim, Task *task);

// Ends the task if it has no quarry and nobody is on the march.
void moves_end_if_there(Sim *sim, Task *task, const Party *party);
