// Drawing a list of art with no window, a pixel for a pixel, as Tiled does.
#pragma once

#include "common/os/bitmap.h"
#include "protocol/types/art_view.h"

// `images` go with the list's files. `corner` is where the canvas, which must be clear, has its
// own.
void painter_draw(const ArtList *list, const Bitmap *images, int64_t time_ms, Vec2 corner,
                  Bitmap *canvas);
