// The kinds of room, with the floor and the furniture of each. A piece is strokes that stretch to
// the place that it is given.
#pragma once

#include "client/ui/look/materials.h"
#include "client/ui/look/paint.h"
#include "protocol/types/level.h"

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
    PIECE_BALE,
    PIECE_BULLION,
    PIECE_MACHINE,
    PIECE_BUNK,
    PIECE_PIPES,
    PIECE_COUNT,
} Piece;

typedef struct Furniture {
    Drawing drawing;
    float width, depth; // as it usually stands against a wall, in units
} Furniture;

const Furniture *furniture_of(Piece piece);

enum {
    MAX_FITTINGS = 7
};

typedef struct RoomKind {
    const char *style; // as a map asks for it; NULL for that of any other room
    Material floor;
    bool has_rug;
    Piece cover[2];               // what its low tiles are, if square and if long; none for crates
    Piece fittings[MAX_FITTINGS]; // along its walls; a place out of doors has none
} RoomKind;

const RoomKind *room_kind_of(const LevelObject *room);
