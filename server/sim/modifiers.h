// Soldiers who differ from their units, and abilities that are cooling down. A squad's modifiers
// are the truth. What they make of a soldier is a variant: a row of the Sim's armoury, like any
// unit's.
#pragma once

#include "server/sim/types.h"

// Takes in a row of the armoury that is new.
void modifiers_note_unit(Sim *sim, int unit);
int modifiers_size_of(const Sim *sim, int unit); // among the ground's navs

// Gives a soldier the unit that its squad says, with the same wounds.
void modifiers_apply(Sim *sim, int soldier, int rank);
void modifiers_step(Sim *sim);
void modifiers_remove_rank(Modifiers *modifiers, int rank);
void modifiers_keep_cooldowns(Modifiers *modifiers); // and drop the rest

// Each takes the place of one that is of the same kind, and that is also for a time or for good.
// With a `unit`, the soldier is of that one from now on. It fails whole, at a limit.
bool sim_modify(Sim *sim, EntityId id, const char *unit, const Modifiers *added, Error *error);

// The ticks until the squad can use it again.
int sim_cooldown(const Sim *sim, int squad, const char *item);
bool sim_start_cooldown(Sim *sim, int squad, const Gear *ability); // false at the limit
