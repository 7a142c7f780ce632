// An Armoury as an author leaves it: a draft, in which a figure that was not given is UNSAID. The
// rules fill those in, so a rule changes every unit that does not say otherwise.
#pragma once

#include "protocol/types/armoury.h"
#include "server/sim/rules.h"

#define UNSAID (-1.0f)

// Every world has this item too, unless it has given the name to something else.
#define USUAL_CHARGE "charge"

// The units, gear and squad that every world has.
void draft_begin(Armoury *draft);

// With every figure unsaid. There must be room.
Gear *draft_add_gear(Armoury *draft, const char *name, GearKind kind);
Unit *draft_add_unit(Armoury *draft, const char *name);

// `draft` may be NULL, for what draft_begin gives.
void draft_settle(const Armoury *draft, const Rules *rules, Armoury *armoury);
