// The default ground: floors, walls, water and all else that never moves. Only the squares in and
// near the window are painted, so a frame costs the same on a map of any size.
#pragma once

#include "client/ui/ui.h"

enum {
    MAX_GROUND_SQUARES = 400 // more than a 4K window shows at any zoom
};

typedef struct SquareKey {
    int column, row;
    int texels_per_unit;
} SquareKey;

typedef struct Square {
    SquareKey key;
    SDL_Texture *texture;
    uint64_t used;
} Square;

// Zeroed is empty. Clear it before the renderer goes.
typedef struct PaintedGround {
    Square squares[MAX_GROUND_SQUARES];
    int count;
    uint64_t uses;
} PaintedGround;

void ground_clear(PaintedGround *ground);

// Forgets the squares that a change of that tile can alter.
void ground_change_tile(PaintedGround *ground, const Level *level, int x, int y);

void draw_ground(const Ui *ui);

// The same for any map, without the numbers and ledges. Clear the painted ground between maps.
void draw_terrain(const Ui *ui, const Camera *camera, const Level *level, const Tilemap *map);
