// How a running map differs from the one that players were sent, as messages.
#pragma once

#include "protocol/codec/message.h"
#include "server/sim/sim.h"

// Gives all that a side knows to differ, and then false. Start `cursor` zeroed; it may be kept from
// one tick to the next.
bool changes_next(const Sim *sim, int side, MapUpdate *cursor, MapUpdate *update);

// Likewise those of the last step. Start `*cursor` at zero.
bool changes_next_new(const Sim *sim, int side, int *cursor, MapUpdate *update);

// The message points into the Sim and into `figures`.
Message changes_describe(const Sim *sim, int side, MapUpdate update, uint32_t map_serial,
                         int32_t figures[MAX_FIGURES]);
