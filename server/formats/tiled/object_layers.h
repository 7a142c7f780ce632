// Layers of objects, which become the level's objects or its walls.
#pragma once

#include "server/formats/tiled/marks.h"

bool object_layers_stamp(TiledReading *reading, const Layer *layer);

// Once all are in: follows references from one object to another, and drops those that are walls.
void object_layers_finish(TiledReading *reading, unsigned wall_marks);
