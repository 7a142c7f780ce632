// Making a Sim.
#pragma once

#include "server/sim/types.h"

// It fails only as ground_bake does; with a ground, it cannot, and costs little. Release with
// sim_destroy.
Sim *sim_create(const SimDesc *desc, Error *error);
void sim_destroy(Sim *sim);

// A copy is made whole, and then each module unshares what it frees at the end. That is not for one
// that has a ground of its own. The players' inventories must be lent to it anew.
bool sim_can_be_copied(const Sim *sim);
Sim *sim_copy(const Sim *original, const Flags *flags);

// Sets its clock, and shows it the flags, which must outlive it and which it only reads.
void sim_join_world(Sim *sim, Tick tick, const Flags *flags);
