// Tile layers and image layers, each of which becomes a grid of cells.
#pragma once

#include "server/formats/tiled/art_reading.h"

bool art_grids_add_tiles(ArtReading *reading, const TileSheet *sheet);
bool art_grids_add_image(ArtReading *reading, const TileSheet *sheet);
