// A soft layer over the whole window. It is drawn small and halved, so it is blurred when it is
// laid over the picture, and costs the same in a window of any size.
#pragma once

#include "client/ui/media/canvas.h"

#include <stdbool.h>

// Zeroed is ready. Free it before the renderer.
typedef struct Veil {
    SDL_Texture *drawn, *halved;
} Veil;

// Fills it with `colour`. Until veil_end, the canvas draws on it, in the pixels of a window of that
// size. `height` is in its own. False, with nothing begun, if the renderer cannot do this.
bool veil_begin(Veil *veil, Canvas *canvas, Vec2 window, int height, SDL_Color colour);
void veil_end(Veil *veil, Canvas *canvas);

// Over the window, or over another that has been begun.
void veil_lay(const Veil *veil, Canvas *canvas, SDL_BlendMode mode);
void veil_free(Veil *veil);
