// A floor plan: rooms as rectangles along their walls' centre lines, with doors and windows.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/level.h"

// Where ".plan.json" starts, if the name ends with it; or NULL.
const char *plan_extension(const char *name);
bool plan_is_likely(Bytes text, const char *path);

// Fills an empty level, which the caller frees whether or not this succeeds.
bool plan_read_map(Bytes text, Level *level, Error *error);
