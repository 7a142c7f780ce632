// server/formats: files that people write, read one at a time into the simulation's own types.
//   map/     a map in any format, and what was made of it
//   tiled/   Tiled's TMX and JSON
//   world/   the other files of a world's folder
#pragma once

#include "server/formats/map/map_file.h"
#include "server/formats/world/atlas_source.h"
