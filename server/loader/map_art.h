// The art of a map's file, for players or as a picture. Only a Tiled map has any.
#pragma once

#include "common/os/bitmap.h"
#include "protocol/types/art_view.h"
#include "protocol/types/level.h"
#include "server/formats/art_files.h"
#include "server/formats/tiled/art.h"

// Drawing a list of art with no window, a pixel for a pixel, as Tiled does.
// `images` go with the list's files. `corner` is where the canvas, which must be clear, has its
// own.
void painter_draw(const ArtList *list, const Bitmap *images, int64_t time_ms, Vec2 corner,
                  Bitmap *canvas);

// For players; it reads the text itself. Gives the list's file, or none if the map is to have the
// default look; whatever is wrong is only a warning.
ArtFile map_art_gather(TiledArtDesc desc);

// Has `vfs` keep the images that Tiled shows, which are more than players see.
void map_art_keep_all(Vfs *vfs, const char *path, const Level *level);

// All that Tiled shows, as it is `time_ms` into its animations, on a clear ground.
bool map_art_render(const char *path, const Level *level, int64_t time_ms, Findings *warnings,
                    Bitmap *picture, Error *error);
