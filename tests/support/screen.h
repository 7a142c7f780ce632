// A Ui that draws into memory, with SDL's software renderer.
#pragma once

#include "client/ui/frame.h"
#include "tests/support/check.h"

typedef struct Screen {
    SDL_Surface *surface;
    Ui *ui;
} Screen;

// It is laid out for 1280x720, however few pixels it has.
static inline Screen screen_open(int width, int height) {
    Screen screen = {SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32),
                     ui_new()};
    Error error;
    screen.ui->canvas->renderer = SDL_CreateSoftwareRenderer(screen.surface);
    SDL_SetRenderDrawBlendMode(screen.ui->canvas->renderer, SDL_BLENDMODE_BLEND);

    screen.ui->words = words_make("en");
    CHECK(ui_resize(screen.ui, vec2(1280, 720), &error), "%s", error.text);
    return screen;
}

static inline void screen_close(Screen screen) {
    SDL_Renderer *renderer = screen.ui->canvas->renderer;
    ui_free(screen.ui);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(screen.surface);
}
