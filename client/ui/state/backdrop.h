// The scene behind the screens that come before a game.
#pragma once

#include "client/ui/look/showpiece.h"
#include "common/map/tilemap.h"

// Zeroed is not built yet. Release with backdrop_free.
typedef struct Backdrop {
    Level level;
    Tilemap map;
} Backdrop;

// Does nothing if it has been.
void backdrop_build(Backdrop *backdrop);
void backdrop_free(Backdrop *backdrop);
