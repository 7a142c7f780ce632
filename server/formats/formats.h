// server/formats: files that people write, read one at a time into the simulation's own types.
//   map/     a map in any format, and what was made of it
//   tiled/   Tiled's TMX and JSON
//   world/   the other files of a world's folder
// art_files.h takes in images and sounds, and json_fields.h is what the JSON files share.
#pragma once

#include "server/formats/map/map_file.h"
#include "server/formats/world/atlas_source.h"
