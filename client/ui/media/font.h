// Text in Inter, at the sizes that suit the window.
#pragma once

#include "client/ui/media/canvas.h"
#include "common/base/error.h"

typedef struct Font Font;

float font_height(const Font *font);
float font_width(Font *font, const char *text);

// `at` is the top left corner.
void font_draw(Font *font, Canvas *canvas, Vec2 at, SDL_Color colour, const char *text);

// With a black edge, to be read over anything.
void font_draw_outlined(Font *font, Canvas *canvas, Vec2 at, SDL_Color colour, const char *text);

// Leaves off whatever is past `width`.
void font_draw_clipped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                       const char *text);

// Breaks lines between words to fit `width`, and returns the height that they take. With no canvas
// it only measures.
float font_draw_wrapped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                        const char *text);

// Zeroed is none. Close them before the renderer.
typedef struct Fonts {
    Font *small, *body, *heading, *large;
    float line; // of text, in pixels: the unit of all layout
    int pixels; // of the body
} Fonts;

// Text is drawn at the size that it is shown, so it is sharp on any display. `scale` is the
// player's wish, which is met as far as the window has room.
bool fonts_fit(Fonts *fonts, SDL_Renderer *renderer, Vec2 size, float scale, Error *error);
void fonts_close(Fonts *fonts);
