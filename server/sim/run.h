// Making a Sim.
#pragma once

#include "server/sim/types.h"

// It fails only as ground_bake does; with a ground, it cannot, and costs little. Release with
// sim_destroy.
Sim *sim_create(const SimDesc *desc, Error *error);
void sim_destroy(Sim *sim);

// Sets its clock, and shows it the flags, which must outlive it and which it only reads.
void sim_join_world(Sim *sim, Tick tick, const Flags *flags);
