// Text in the system's sans-serif font.
#pragma once

#include "client/ui/media/canvas.h"
#include "common/base/error.h"

typedef struct Font Font;

// NULL if the system has no usable font. Close it before the renderer.
Font *font_open(SDL_Renderer *renderer, int pixels, bool is_bold, Error *error);
void font_close(Font *font);

float font_height(const Font *font);
float font_width(Font *font, const char *text);

// `at` is the top left corner.
void font_draw(Font *font, Canvas *canvas, Vec2 at, SDL_Color colour, const char *text);

// Leaves off whatever is past `width`.
void font_draw_clipped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                       const char *text);

// Breaks lines between words to fit `width`, and returns the height that they take. With no canvas
// it only measures.
float font_draw_wrapped(Font *font, Canvas *canvas, Vec2 at, float width, SDL_Color colour,
                        const char *text);
