// The squares of ground that have been painted. Only those in and near the window are, so a frame
// costs the same on a map of any size.
#pragma once

#include "client/ui/look/relief.h"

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

// NULL if it has not been painted.
const Square *ground_find(PaintedGround *ground, SquareKey key);

// Once there are `most`, it takes the place of the one that was found longest ago.
void ground_paint(PaintedGround *ground, SDL_Renderer *renderer, const Level *level,
                  const Tilemap *map, SquareKey key, int most);
void ground_clear(PaintedGround *ground);

static inline Box square_box(SquareKey key) {
    return box_of_tiles((TileBox){key.column, key.row, key.column, key.row},
                        (float)RELIEF_SIDE / (float)key.texels_per_unit);
}
