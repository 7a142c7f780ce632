// Generated missions, judged as sortie-map check judges a world.
#pragma once

#include "protocol/types/level.h"
#include "server/world/atlas.h"

// Difficulties take their turns too. Release with level_free.
Level mission_of_seed(int seed);

// Fails the test unless there is no fault and the objectives are proved. Release with atlas_free.
Atlas mission_checked(const Level *level, int seed);
