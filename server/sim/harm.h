// What weapons do to a body.
#pragma once

#include "server/sim/state.h"

// What is left of that share of the gear's damage after armour. It is never nothing.
int harm_of(const Sim *sim, const Gear *gear, int victim, float share);

// Deals it, and emits the hit, of which the caller gives `by`, `squad` and `gear`.
void harm_deal(Sim *sim, int victim, Event hit, float share);

// The same, but the caller gives `amount` too. `squad` may be EVERYONE, for nobody's doing.
void harm_wound(Sim *sim, int victim, Event hit);

void harm_stun(Sim *sim, int soldier, float seconds);

// Keeps down the heads of the team's enemies near where a bullet has struck.
void harm_suppress(Sim *sim, Circle area, int team, float seconds);
