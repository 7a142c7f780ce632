// The fonts, at the size that suits the window.
#pragma once

#include "client/ui/media/font.h"

// Every screen is laid out to fit in this many lines, across and down.
#define LEAST_LINES_ACROSS 48.0f
#define LEAST_LINES_DOWN 28.5f

// Zeroed is none. Close them before the renderer.
typedef struct Fonts {
    Font *small, *body, *heading, *large;
    float line; // of text, in pixels: the unit of all layout
    int pixels; // of the body
} Fonts;

// Text is drawn at the size that it is shown, so it is sharp on any display. `scale` is the
// player's wish, which is met as far as the window has room. Fails if there is no font.
bool fonts_fit(Fonts *fonts, SDL_Renderer *renderer, Vec2 size, float scale, Error *error);
void fonts_close(Fonts *fonts);
