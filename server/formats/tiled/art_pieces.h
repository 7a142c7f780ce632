// The tile objects of an object layer.
#pragma once

#include "server/formats/tiled/art_reading.h"

bool art_pieces_add(ArtReading *reading, const TileSheet *sheet);
