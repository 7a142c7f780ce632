// Seeing through the orders that take time: move, attack_move, attack and steer.
#pragma once

#include "server/sim/state.h"

// Takes the order's soldiers from whatever they were doing. `quarry` is for an attack.
void tasks_start(Sim *sim, int number, const Directive *order, int quarry);

// Whether the order is a move that these soldiers are making, or have made, so that starting it
// again would only shuffle them.
bool tasks_repeat(Sim *sim, int number, const Directive *order);

// Takes soldiers out of their tasks and stops them where they are.
void tasks_release(Sim *sim, Squad *squad, Members members);

// Has these soldiers take up the squad's shape, on the march or where they stand.
void tasks_reform(Sim *sim, int number, Members members);

bool tasks_anyone_marches(const Sim *sim, const Party *party);
Members tasks_busy(const Squad *squad);
void tasks_step(Sim *sim, int number);

// Where the task's path should lead just now.
Vec2 task_destination(const Sim *sim, const Task *task);
