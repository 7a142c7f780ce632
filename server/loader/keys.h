// Finding a world's keys: the items that open a way, and that cannot be had again.
#pragma once

#include "server/world/atlas.h"

// `maps` has each map's objects.
void keys_find(Atlas *atlas, const Level *maps);
