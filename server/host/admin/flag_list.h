// The operator's list of flags, of which there may be millions. They are gathered a slice each
// tick, and then sorted and written on a worker.
#pragma once

#include "server/sim/flags.h"

#include <jansson.h>

typedef struct FlagList FlagList;

// Of those that start with `prefix`.
FlagList *flag_list_begin(const char *prefix, bool has_thread);

// Call it each tick until it gives the answer, which the caller then owns.
bool flag_list_step(FlagList *listing, const Flags *flags, Buffer *answer);
void flag_list_free(FlagList *listing); // NULL is none

// All of them at once, in byte order.
json_t *flag_list_of_all(const Flags *flags);
