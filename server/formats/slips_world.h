// The slips that show only when the whole world is seen: in items, markers and renames.
#pragma once

#include "server/world/atlas.h"

// `maps` has each map's objects.
void slips_find_in_world(Atlas *atlas, const Level *maps);
