// The window and its renderer.
#pragma once

#include "common/base/error.h"
#include "common/base/vec2.h"

#include <SDL.h>

typedef struct Window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool invisible;
    int refresh_rate; // of the display, a second
} Window;

// With no display, SDL quietly draws into memory. That is a failure unless it `may_be_invisible`.
// Close it whether or not this succeeds.
bool window_open(Window *window, bool may_be_invisible, Error *error);
void window_close(Window *window);

void window_set_fullscreen(const Window *window, bool is_on);

Vec2 window_size_in_pixels(const Window *window);

// More than 1 on a dense display, where the mouse is reported in larger points.
float window_pixels_per_point(const Window *window);

// Saves what has been drawn and not yet presented.
bool window_save_picture(const Window *window, const char *path, Error *error);
