// The third layer: each soldier's slot beside the shared route, and its place at the end.
// Nobody chases the leader. Each follows the route for itself, offset by its slot.
#pragma once

#include "server/sim/state.h"

#define STRAGGLER_GAP 6.0f // farther than this from the leader, a soldier makes its own way

// The nth slot of a shape: x ahead of the leader (so never positive), y to its right.
Vec2 formation_slot(float radius, Shape shape, int rank);

static inline Vec2 formation_place(Vec2 leader, Vec2 forward, Vec2 slot) {
    return vec2_add(leader, vec2_rotate(slot, forward));
}

// Hands a task's new route to its soldiers.
void formation_set_off(Sim *sim, const Task *task, const Party *party, const Route *route,
                       Vec2 goal);

// Whether two soldiers would do better to swap places. It sums squares, so they always would if
// their ways cross.
bool formation_trade_pays(Vec2 a, Vec2 a_place, Vec2 b, Vec2 b_place);

// Sends all but the first of the party to their places behind it.
void formation_form_up(Sim *sim, const Party *party, Vec2 forward, Motion motion);
