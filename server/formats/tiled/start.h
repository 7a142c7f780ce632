// Where squads start on a map with no spawn, when its rooms lie in a void where nothing is painted.
#pragma once

#include "server/formats/tiled/reading.h"

// For a level whose tiles are settled. It leaves the start zero if there is no such void.
void start_find(const Reading *reading);
