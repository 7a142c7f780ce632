// Every drawing, painted into one texture at about the size that it is shown. A crowd is then one
// batch of squares.
#pragma once

#include "client/ui/look/drawings.h"
#include "client/ui/media/canvas.h"

// Zeroed is empty. Free it before the renderer.
typedef struct Stamps {
    SDL_Texture *texture;
    float pixels_per_unit;
    Box parts[STAMP_COUNT];
} Stamps;

// Paints them again if the scale has changed by much. Call it before a frame is begun.
void stamps_fit(Stamps *stamps, SDL_Renderer *renderer, float pixels_per_unit);
void stamps_free(Stamps *stamps);

// `place` is in pixels. White leaves its colours as they were drawn.
static inline void stamps_draw(const Stamps *stamps, Canvas *canvas, Stamp stamp, Circle place,
                               Vec2 facing, SDL_Color tint) {
    place.radius *= drawing_of(stamp)->reach;
    canvas_picture(canvas, stamps->texture, stamps->parts[stamp], place, facing, tint);
}
