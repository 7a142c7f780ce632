// One batch and its exchange, as one transaction. The answers are read inside it, so they hold
// exactly if it commits.
#pragma once

#include "server/store/batch.h"
#include "server/store/postgres/lease.h"

// What is kept from one turn to the next. Zeroed is right for the first.
typedef struct Turns {
    bool has_seen_a_lapse; // of another server's lease
    bool knows_who_is_here;
    Micros may_prune;
} Turns;

bool turn_take(Turns *turns, Lease *lease, const Batch *batch, Error *error);
