// units.json: {"weapons": {NAME: {...}}, "items": {...}, "units": {...}, "squad": [NAME]}.
#pragma once

#include "server/sim/draft.h"

#include <jansson.h>

// Adds to the draft, or to the usual one if that is zeroed. A name that it has already is changed
// only where the file says.
bool units_read(const json_t *root, Armoury *draft, Error *error);

// {"rule": number}. NULL is none.
bool units_read_rules(json_t *object, Rules *rules, Error *error);
