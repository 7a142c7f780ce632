// Lines of chat and of news, each shown for as long as it takes to read.
#pragma once

#include "common/os/clock.h"
#include "protocol/types/limits.h"

#include <SDL.h>

enum {
    MAX_NOTICES = 5
};

typedef struct Notice {
    char text[MAX_PROSE_BYTES + 1];
    SDL_Color colour;
    Micros expires;
} Notice;

typedef struct Notices {
    Notice lines[MAX_NOTICES]; // the newest first
} Notices;

// One that repeats the newest only renews it.
void notices_add(Notices *notices, SDL_Color colour, const char *text, Micros now);

void notices_clear(Notices *notices);
