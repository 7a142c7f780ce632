// The map, one storey at a time, in a corner or as large as the window: its place, and its tiles.
// They are drawn once, so a frame costs the same for any map.
#pragma once

#include "client/ui/hud/storeys.h"
#include "client/ui/ui.h"

typedef struct Minimap {
    SDL_Texture *tiles;
    Storeys storeys;
    int turned; // how many storeys on from the squad's the full map is
} Minimap;

typedef struct MinimapFrame {
    Vec2 at, size; // in pixels
    float pixels_per_unit;
    Vec2 origin; // the point at its corner, in units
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

// The storey that has that point, in units.
Box minimap_storey(const Ui *ui, Vec2 point);

// That part of the map, as large as fits in a box of the window.
MinimapFrame minimap_fit(Box part, Box room);
void draw_map_tiles(const Ui *ui, MinimapFrame frame);

// The same with its doors, soldiers and markers. `scale` is of those.
void draw_map(const Ui *ui, MinimapFrame frame, float scale);

static inline Vec2 minimap_to_world(MinimapFrame frame, Vec2 pixel) {
    return vec2_along(frame.origin, vec2_sub(pixel, frame.at), 1 / frame.pixels_per_unit);
}

static inline Vec2 minimap_to_pixels(MinimapFrame frame, Vec2 point) {
    return vec2_along(frame.at, vec2_sub(point, frame.origin), frame.pixels_per_unit);
}
