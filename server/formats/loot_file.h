// loot.json: {"name": {"always": "gold:5", "rolls": 2, "entries": [{"item", "count", "weight"}]}}
#pragma once

#include "protocol/codec/json_read.h"
#include "server/world/atlas.h"

bool loot_read(Atlas *atlas, const json_t *root, Error *error);
