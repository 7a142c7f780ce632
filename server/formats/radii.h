// Objects whose `radius` property overrides their family's size.
#pragma once

#include "protocol/types/level.h"

// Gives each standing object the size that its `radius` property asks for. Loading does this.
bool map_read_radii(Level *level, Error *error);
