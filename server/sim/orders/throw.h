// The order to throw: one soldier gets a line to the point, and throws if no friend would be hurt.
#pragma once

#include "server/sim/state.h"

// Why the squad cannot throw that item at all, or REFUSAL_NONE with its number.
Refusal throw_find_gear(const Sim *sim, int squad, const char *item, unsigned kinds, int *gear);

bool throw_has_line(const Sim *sim, Vec2 from, const Gear *gear, Vec2 to);

// Whether anyone of the soldier's team, but `except`, is where it would hurt or is about to be.
bool throw_endanger(const Sim *sim, int soldier, const Gear *gear, Vec2 to, int except);

// Turns and throws. It must have a line, and there must be room for a grenade.
void throw_let_go(Sim *sim, int soldier, int gear, Vec2 to);
