#include "client/ui/media/window.h"

#include "common/os/bitmap.h"

#include <string.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    LEAST_WIDTH = 640,
    LEAST_HEIGHT = 450,
    USUAL_REFRESH_RATE = 60
};

static bool start_video(Window *window, bool may_be_invisible, Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    if (!getenv("XDG_RUNTIME_DIR")) { // Wayland cannot work without it, and would say so on stderr
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "windows,x11,KMSDRM,offscreen");
    }
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!started && may_be_invisible) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        started = SDL_Init(SDL_INIT_VIDEO) == 0;
    }
    if (!started) {
        return FAIL(error, "there is no display to open a window on: %s", SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    window->invisible = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (window->invisible) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    return !window->invisible || may_be_invisible ||
           FAIL(error, "there is no display to open a window on; set DISPLAY, or pass --screenshot "
                       "to draw to a file");
}

bool window_open(Window *window, bool may_be_invisible, Error *error) {
    *window = (Window){.refresh_rate = USUAL_REFRESH_RATE};
    if (!start_video(window, may_be_invisible, error)) {
        return false;
    }
    SDL_Rect room = {0, 0, WIDTH, HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    window->window = SDL_CreateWindow("Sortie", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                      window->invisible ? WIDTH : int_min(WIDTH, room.w),
                                      window->invisible ? HEIGHT : int_min(HEIGHT, room.h),
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer =
        window->window ? SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!window->renderer) {
        return FAIL(error, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(window->window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    SDL_StopTextInput();
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // without it there are still the keys
    SDL_DisplayMode mode;
    if (SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode) == 0 &&
        mode.refresh_rate > 0) {
        window->refresh_rate = mode.refresh_rate;
    }
    return true;
}

void window_close(Window *window) {
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->window);
    SDL_Quit();
}

Vec2 window_size_in_pixels(const Window *window) {
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    return vec2((float)width, (float)height);
}

float window_pixels_per_point(const Window *window) {
    int width = 1;
    SDL_GetWindowSize(window->window, &width, NULL);
    return window_size_in_pixels(window).x / (float)int_max(width, 1);
}

bool window_save_picture(const Window *window, const char *path, Error *error) {
    Vec2 size = window_size_in_pixels(window);
    Bitmap image = bitmap_make_opaque((int)size.x, (int)size.y);
    bool ok = (SDL_RenderReadPixels(window->renderer, NULL, SDL_PIXELFORMAT_RGBA32, image.rgba,
                                    4 * image.width) == 0 ||
               FAIL(error, "cannot read the picture back: %s", SDL_GetError())) &&
              bitmap_save(&image, path, error);
    free(image.rgba);
    return ok;
}
