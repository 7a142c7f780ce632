// Keeping clear of live explosives. This comes before any order.
#pragma once

#include "server/sim/ai/walk.h"

// True, with what to do instead, if the soldier must run, or must not walk on.
bool dodge_overrides(Sim *sim, int soldier, Intent *intent);

// Whether a blast there could reach the point, however far. Cover counts only if it is more than a
// hair deep, and a shut door does not, since it may yet be opened.
bool dodge_is_exposed(const Sim *sim, Vec2 blast, Vec2 at);

// Takes back a step, begun at `before`, that has led into the blast of a friend's grenade. Going
// round someone or being shoved can lead a soldier where it never meant to go.
void dodge_keep_out(Sim *sim, int soldier, Vec2 before);
