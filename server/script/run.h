// A script's life: starting it, calling it back each tick, and reporting how it fails.
#pragma once

#include <jansson.h>

#include "server/world/atlas.h"

const Director *run_director(void);

// As script_call.
json_t *run_alone(const Atlas *atlas, const ScriptFile *file, const json_t *argument, Error *error);
