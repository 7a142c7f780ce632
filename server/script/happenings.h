// A tick's events, as a script is told of them. More may be added while
// they are gone through, by what the script does.
#pragma once

#include "server/script/state.h"

// How far each list has been gone through.
typedef struct Happenings {
    int script_events, map_events, world_events, announcements;
    int first_own_event; // among the map's
} Happenings;

Happenings happenings_begin(const Script *script);

// Adds to the backlog those that are new, but for events that nothing waits for.
void happenings_collect(Script *script, Happenings *happenings, int depth);
