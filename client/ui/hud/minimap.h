// The whole map in a corner: its place, and its tiles. They are drawn once, so a frame costs the
// same for any map.
#pragma once

#include "client/ui/ui.h"

typedef struct Minimap {
    SDL_Texture *tiles;
} Minimap;

typedef struct MinimapFrame {
    Vec2 at, size; // in pixels
    float pixels_per_unit;
} MinimapFrame;

// For a new map, and at the end.
void minimap_clear(Minimap *minimap);

void minimap_change_tile(Minimap *minimap, const Tilemap *map, int x, int y);

// Returns the height that it takes.
float draw_minimap(const Ui *ui);

bool ui_pointer_is_on_minimap(const Ui *ui);

// Be it over the minimap or not.
Vec2 ui_pointer_in_world(const Ui *ui);
void minimap_look(Ui *ui, int number);

MinimapFrame ui_minimap_frame(const Ui *ui);
