// A picture of a map.
#pragma once

#include "common/os/image.h"
#include "protocol/types/level.h"

// From above, in the client's colours, with a mark for each object. Release with image_free.
Image map_render(const Level *level);
