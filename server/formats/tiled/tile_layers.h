// Layers of painted tiles.
#pragma once

#include "server/formats/tiled/reading.h"

// Checks every layer's size, and gives the level its own and its origin.
bool tile_layers_measure(Reading *reading, bool infinite);
bool tile_layers_stamp(Reading *reading, const Layer *layer);
