// Paints a square of ground: its materials, their edges, and the shadows from the top left.
#pragma once

#include "client/ui/look/terrain.h"

enum {
    RELIEF_SIDE = 288 // texels
};

// `pixels` has RELIEF_SIDE rows of RELIEF_SIDE.
void relief_paint(const Level *level, const Tilemap *map, Vec2 corner, float texels_per_unit,
                  SDL_Color *pixels);
