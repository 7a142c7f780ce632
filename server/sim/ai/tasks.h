// A task is an order that takes time. This gives soldiers one, and takes it from them.
#pragma once

#include "server/sim/state.h"

enum {
    PATIENCE_WITH_A_QUARRY =
        4 * TICKS_PER_SECOND // then an attack_move leaves one that it cannot hurt
};

// Takes the order's soldiers from whatever they were doing. `quarry` is for an attack.
void tasks_start(Sim *sim, int number, const Directive *order, int quarry);

// The same, but they stand until the caller sends them somewhere.
Task *tasks_claim(Sim *sim, int number, const Directive *order);

// Each tick that a task needs a path, in case whoever asked for it has been taken away.
void tasks_keep_asking(Sim *sim, const Party *party);

// Whether the order is a move that these soldiers are making, or have made, so that starting it
// again would only shuffle them.
bool tasks_repeat(Sim *sim, int number, const Directive *order);

// Takes soldiers out of their tasks and stops them where they are.
void tasks_release(Sim *sim, Squad *squad, Members members);

// Has these soldiers take up the squad's shape, on the march or where they stand.
void tasks_reform(Sim *sim, int number, Members members);

// Sends everyone after an enemy or, with NOBODY, on to the order's own point.
void tasks_head_for(Sim *sim, Task *task, const Party *party, int quarry);

Members tasks_busy(const Squad *squad);

// Zero if the soldier is not in the squad.
Members tasks_member_bit(const Squad *squad, int soldier);

// Takes soldiers out of the orders that are waiting their turn.
void tasks_unqueue(Squad *squad, Members members);

// Drops all that one soldier was doing and was to do.
void tasks_forget(Sim *sim, int soldier);

// Narrows an order to the one who is nearest to its point, and who has no such errand already.
void tasks_pick_nearest(const Sim *sim, int number, Directive *order);

// For a task that would last for ever: whether it has had its turn, and a queued order is due.
bool tasks_is_relieved(const Sim *sim, const Task *task, Age since);
