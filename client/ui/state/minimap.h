// The whole map in a corner: its place, and its tiles. They are drawn once, so a frame costs the
// same for any map.
#pragma once

#include "common/map/tilemap.h"

#include <SDL.h>

#define MINIMAP_WIDTH 10.0f // in lines, as is the greatest height
#define MINIMAP_RING 0.28f  // the radius of the objective's, in lines

typedef struct Minimap {
    SDL_Texture *tiles;
} Minimap;

typedef struct MinimapFrame {
    Vec2 at, size; // in pixels
    float pixels_per_unit;
} MinimapFrame;

// `line` is the height of a line of text.
MinimapFrame minimap_frame(const Tilemap *map, Vec2 window_size, float line);

// `map` is looked at only the first time.
SDL_Texture *minimap_tiles(Minimap *minimap, SDL_Renderer *renderer, const Tilemap *map);

// For a new map, and at the end.
void minimap_clear(Minimap *minimap);
