// The "teams" and "wipe_costs" of world.json.
#pragma once

#include "common/base/findings.h"
#include "protocol/codec/json_read.h"
#include "server/world/atlas.h"

bool teams_read(Atlas *atlas, const json_t *root, Error *error);
bool teams_read_wipe_costs(Atlas *atlas, json_t *costs, Error *error);

// Finds spawns and goals that no map has. `maps` has each map's objects.
void teams_review(const Atlas *atlas, const Level *maps, Findings *findings);
