// The third layer: each soldier's slot beside the shared route, its pace, and its place at the end.
// Nobody chases the leader. Each follows the route for itself, offset by its slot, and only its
// pace depends on the others, so no soldier can be left waiting for one who is stuck.
#pragma once

#include "server/sim/state.h"

// The nth slot of a shape: x ahead of the leader (so never positive), y to its right.
Vec2 formation_slot(const Sim *sim, Shape shape, int rank);

static inline Vec2 formation_place(Vec2 leader, Vec2 forward, Vec2 slot) {
    return vec2_add(leader, vec2_rotate(slot, forward));
}

// Hands a task's new route to its soldiers.
void formation_set_off(Sim *sim, const Task *task, const Party *party, const Route *route,
                       Vec2 goal);

// Each tick of a march: sets paces, and lets soldiers trade places at the end.
void formation_keep(Sim *sim, const Task *task, const Party *party);

// Sends all but the first of the party to their places behind it.
void formation_form_up(Sim *sim, const Party *party, Vec2 forward, Motion motion);
