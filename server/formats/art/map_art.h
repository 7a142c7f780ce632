// The art of a map's file, for players or as a picture. Only a Tiled map has any.
#pragma once

#include "common/os/bitmap.h"
#include "protocol/types/level.h"
#include "server/formats/art/gathering.h"

// `shown` is the level as players get it. Gives the list's file, or none if the map is to have the
// default look; whatever is wrong is only a warning.
ArtFile map_art_gather(Gathering *gathering, const char *path, const Level *shown);

// All that Tiled shows, as it is `time_ms` into its animations, on a clear ground.
bool map_art_render(const char *path, const Level *level, int64_t time_ms, Findings *warnings,
                    Bitmap *picture, Error *error);
