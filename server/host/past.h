// What clients have been sent of a map, held once for all of them. The map keeps its last few
// ticks, and a client's view is kept as four bytes an entity that point into those.
#pragma once

#include "server/sim/views.h"

enum {
    OLDEST_BASELINE = 64, // in ticks
    OLDEST_SHARED = 15,   // an entity that is any older, when its view is sent, is copied instead
    PAST_TICKS = OLDEST_BASELINE + OLDEST_SHARED + 1,
};

// Zeroed is empty.
typedef struct Past {
    View ticks[PAST_TICKS]; // every entity, with no private fields
    int capacities[PAST_TICKS];
    int newest;
} Past;

// After each refresh of the viewer, with no tick left out.
void past_add(Past *past, const Viewer *viewer);
void past_free(Past *past);

typedef struct Keepsake Keepsake;

// Of a view at the newest tick. If it `differs` in more than its private fields and those that an
// edition lacks, nothing is shared. Release with free().
Keepsake *past_keep(const Past *past, const Viewer *viewer, const View *view, bool differs);

// For one that is no older than OLDEST_BASELINE. `view` has room for MAX_VIEW_ENTITIES.
void past_recall(const Past *past, const Keepsake *keepsake, int edition, View *view);
