#include "client/ui/media/fonts.h"

#define FONT_SHARE_OF_HEIGHT (15.0f / 720)
#define FONT_SHARE_OF_WIDTH (15.0f / 1200)
#define LINE_TO_FONT 1.19f
#define LEAST_READABLE 11.0f // pixels
#define SMALL_FONT 0.82f
#define HEADING_FONT 1.5f
#define LARGE_FONT 3.4f

bool fonts_fit(Fonts *fonts, SDL_Renderer *renderer, Vec2 size, float scale, Error *error) {
    float usual = float_min(size.y * FONT_SHARE_OF_HEIGHT, size.x * FONT_SHARE_OF_WIDTH);
    float most = float_min(size.x / LEAST_LINES_ACROSS, size.y / LEAST_LINES_DOWN) / LINE_TO_FONT;
    int pixels = int_max(
        8, int_min(round_to_int(scale * float_max(LEAST_READABLE, usual)), floor_to_int(most)));
    if (pixels == fonts->pixels) {
        return true;
    }
    fonts_close(fonts);
    fonts->pixels = pixels;
    fonts->small = font_open(renderer, round_to_int(SMALL_FONT * (float)pixels), false, error);
    fonts->body = font_open(renderer, pixels, false, error);
    fonts->heading = font_open(renderer, round_to_int(HEADING_FONT * (float)pixels), true, error);
    fonts->large = font_open(renderer, round_to_int(LARGE_FONT * (float)pixels), true, error);
    fonts->line = fonts->body ? font_height(fonts->body) : 1;
    return fonts->small && fonts->body && fonts->heading && fonts->large;
}

void fonts_close(Fonts *fonts) {
    font_close(fonts->small);
    font_close(fonts->body);
    font_close(fonts->heading);
    font_close(fonts->large);
    *fonts = (Fonts){0};
}
