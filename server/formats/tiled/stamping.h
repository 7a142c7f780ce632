// Putting layers onto the level: painted tiles leave marks, and objects become its objects or
// walls.
#pragma once

#include "server/formats/tiled/marks.h"

// Checks every layer's size, and gives the level its own and its origin.
bool tile_layers_measure(TiledReading *reading, bool infinite);
bool tile_layers_stamp(TiledReading *reading, const Layer *layer);

bool object_layers_stamp(TiledReading *reading, const Layer *layer);

// Once all are in: follows references from one object to another, and drops those that are walls.
void object_layers_finish(TiledReading *reading, unsigned wall_marks);
