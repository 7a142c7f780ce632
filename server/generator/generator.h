// server/generator: a mission from a seed. It is pure, and gives the same map on every platform.
//
// Sites, goals and all that they are made with are Lua, in missions/. Those files are built into
// the programs, and join the scripts of any world that needs them. Start reading at
// missions/make.lua.
#pragma once

#include "protocol/types/level.h"
#include "server/world/atlas.h"

#include <jansson.h>

#define MISSIONS_FOLDER "missions/"

// The name and the text of each built-in file, and then NULL.
const ScriptFile *generator_file(int index);

// One attempt. It gives the level its tiles, and returns its `objects`, `goal`, `site` and `night`;
// or false, if that attempt came to nothing; or NULL on an error. `library` has the scripts.
json_t *generator_lay(const Atlas *library, const json_t *terms, Level *level, Error *error);

// Whether its objectives can always be finished; and if not, why.
bool generator_proves(Level *level, Error *why);
