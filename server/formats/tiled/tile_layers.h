// Layers of painted tiles.
#pragma once

#include "server/formats/tiled/marks.h"

// Checks every layer's size, and gives the level its own and its origin.
bool tile_layers_measure(TiledReading *reading, bool infinite);
bool tile_layers_stamp(TiledReading *reading, const Layer *layer);
