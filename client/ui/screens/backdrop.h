// A squad at the door of a house, behind the screens that come before a game.
#pragma once

#include "client/ui/ui.h"

void draw_backdrop(const Ui *ui);

#define SHOWPIECE_DOOR ((Vec2){20, 12})

// Release it with level_free.
Level showpiece_build(void);

// It is built when first drawn. Release with backdrop_free.
typedef struct Backdrop {
    Level level;
    Tilemap map;
} Backdrop;

void backdrop_free(Backdrop *backdrop);
