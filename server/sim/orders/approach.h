// Coming up to a door, a window or a wall, and stacking beside it: the first part of a breach, and
// of the orders that are like one.
#pragma once

#include "server/sim/state.h"

enum {
    LONGEST_STEP_TICKS = 8 * TICKS_PER_SECOND // then it goes on without the stragglers
};

bool approach_has_charge(const Sim *sim, const Directive *order);

// The door, the thing that could be broken with what the order has, or else the gap, at its point.
bool approach_find_way(const Sim *sim, const Directive *order, Doorway *way);

// There must be a way.
void approach_start(Sim *sim, int squad, const Directive *order);

// Each tick, until the step is BREACH_READY or the task has ended.
void approach_step(Sim *sim, Task *task, const Party *party);

// Each tick, until it says that the opener is right at the way in. It may end the task.
bool approach_step_up(Sim *sim, Task *task, const Party *party);

void approach_next_step(const Sim *sim, Task *task, BreachStep step);
void approach_end(Sim *sim, Task *task, Refusal refusal); // which may be none

bool approach_is_shut(const Sim *sim, const Doorway *way);
Party approach_in_order(const Sim *sim, Party party, Vec2 to); // the nearest first, and blades last
void approach_face(Sim *sim, const Party *party, Vec2 point);
