// world.json: teams, objectives, rules, and what was renamed.
#pragma once

#include "protocol/codec/json_read.h"
#include "server/world/atlas.h"

bool settings_read(Atlas *atlas, const json_t *root, Error *error);
