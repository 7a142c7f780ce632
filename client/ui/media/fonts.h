// The fonts, at the size that suits the window.
#pragma once

#include "client/ui/media/font.h"

// Zeroed is none. Close them before the renderer.
typedef struct Fonts {
    Font *body, *large;
    float line; // of text, in pixels: the unit of all layout
} Fonts;

// Text is drawn at the size that it is shown, so it is sharp on any display. Fails if there is no
// font.
bool fonts_fit(Fonts *fonts, SDL_Renderer *renderer, Vec2 size, Error *error);

void fonts_close(Fonts *fonts);
