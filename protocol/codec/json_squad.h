// A SavedSquad as JSON, for both kinds of save and for recordings.
#pragma once

#include <jansson.h>

#include "common/base/alloc.h"
#include "protocol/types/squad.h"

json_t *json_from_squad(const SavedSquad *saved);
// It may have been edited by hand, so whatever is missing or out of range is taken as zero.
SavedSquad json_read_squad(Bytes text);
