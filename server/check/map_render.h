// A picture of a map.
#pragma once

#include "common/os/bitmap.h"
#include "protocol/types/level.h"

// From above, in the client's colours, with a mark for each object. Release its pixels with free().
Bitmap map_render(const Level *level);
