// The slips that show only when the whole world is seen: in items, markers and renames.
#pragma once

#include "server/world/atlas.h"

// `maps` has each map's objects.
void slips_find_in_world(Atlas *atlas, const Level *maps);

// Every item that the world gives or takes. Release with flags_free.
Flags slips_list_items(Atlas *atlas, const Level *maps);
