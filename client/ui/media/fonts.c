#include "client/ui/media/fonts.h"

#define FONT_SHARE_OF_HEIGHT (15.0f / 720)
#define FONT_SHARE_OF_WIDTH (15.0f / 1200)
#define LARGE_FONT 3.6f

bool fonts_fit(Fonts *fonts, SDL_Renderer *renderer, Vec2 size, Error *error) {
    float pixels =
        float_max(9, float_min(size.y * FONT_SHARE_OF_HEIGHT, size.x * FONT_SHARE_OF_WIDTH));
    fonts_close(fonts);
    fonts->body = font_open(renderer, round_to_int(pixels), error);
    fonts->large = font_open(renderer, round_to_int(LARGE_FONT * pixels), error);
    fonts->line = fonts->body ? font_height(fonts->body) : 1;
    return fonts->body && fonts->large;
}

void fonts_close(Fonts *fonts) {
    font_close(fonts->body);
    font_close(fonts->large);
    *fonts = (Fonts){0};
}
