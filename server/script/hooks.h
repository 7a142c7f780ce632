// What a script is waiting for, in the order that it asked.
#pragma once

#include "server/script/state.h"

enum {
    MAX_HOOKS = 4096,
    HOOKS_A_PLAYER = 8, // more, for each that there could be but the first
};

// Gives it an id. Fails if there are too many.
bool hooks_add(Script *script, Hook hook, int *id, Error *error);
void hooks_drop(Script *script, Hook *hook);

// The first with a higher serial, or the end of them.
Hook *hooks_after(const Script *script, int64_t serial);

// Closes the gaps that dropping leaves. None may be being gone through.
void hooks_tidy(Script *script);

// As scripts spell it; NULL for one that they cannot name.
const char *hooks_topic_name(int topic);
