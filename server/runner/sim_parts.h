// A Sim's share of the parts that a map is saved as. map_state.h lists them.
#pragma once

#include "common/base/text.h"
#include "server/runner/saved_maps.h"
#include "server/sim/sim.h"

#define OLDEST_MAP ((int64_t)1 << 40) // in ticks

// One map's, as they are being brought up to date.
typedef struct Parts {
    SavedMaps *maps;
    const char *map;
    bool is_whole; // it has none yet
    bool has_changed;
} Parts;

// Each takes the part's name as a format. NULL is no part. Both pass a reference on.
void parts_put(Parts *parts, json_t *value, const char *format, ...) PRINTF_LIKE(3);
json_t *parts_get(const json_t *parts, const char *format, ...) PRINTF_LIKE(2);

// The first returns what it has for the head. The parts may have been edited by hand, so whatever
// is out of range in them is taken as zero.
json_t *sim_parts_save(Parts *parts, Sim *sim);
bool sim_parts_restore(Sim *sim, const json_t *head, const json_t *parts);
