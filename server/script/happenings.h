// A tick's cues and events, one at a time, as a script is told of them. More may be added while
// they are gone through, by what the script does.
#pragma once

#include "server/script/state.h"

typedef struct Happening {
    int topic;
    int number;      // that a hook must have too: a deal, a squad that has a menu, or else zero
    json_t *details; // the taker's to release
    bool is_its_own_doing;
} Happening;

// How far each list has been gone through.
typedef struct Happenings {
    int cues, map_events, world_events, news;
    int first_own_event; // among the map's
} Happenings;

Happenings happenings_begin(const Script *script);

// Passes over those that nothing waits for.
bool happenings_next(Script *script, Happenings *happenings, Happening *happening);
