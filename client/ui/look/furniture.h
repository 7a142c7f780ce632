// The default look of furniture, as strokes that stretch to the place that a piece is given.
#pragma once

#include "client/ui/look/paint.h"

typedef enum Piece {
    PIECE_NONE,
    PIECE_BED,
    PIECE_SOFA,
    PIECE_ARMCHAIR,
    PIECE_BOOKCASE,
    PIECE_DRAWERS,
    PIECE_TELEVISION,
    PIECE_DESK,
    PIECE_CABINET,
    PIECE_COUNTER,
    PIECE_STOVE,
    PIECE_FRIDGE,
    PIECE_TUB,
    PIECE_TOILET,
    PIECE_BASIN,
    PIECE_BENCH,
    PIECE_RADIATOR,
    PIECE_RACK,
    PIECE_SACKS,
    PIECE_SKIP,
    PIECE_PLANTER,
    PIECE_PAPERS,
    PIECE_COUNT,
} Piece;

typedef struct Furniture {
    Drawing drawing;
    float width, depth; // as it usually stands against a wall, in units
} Furniture;

const Furniture *furniture_of(Piece piece);
