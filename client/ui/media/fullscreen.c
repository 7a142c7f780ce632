#include "client/ui/media/window.h"

void window_set_fullscreen(const Window *window, bool is_on) {
    SDL_SetWindowFullscreen(window->window, is_on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}
