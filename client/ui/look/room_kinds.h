// What a room's name says of its floor and its furniture.
#pragma once

#include "client/ui/look/furniture.h"
#include "client/ui/look/materials.h"

enum {
    MAX_FITTINGS = 7
};

typedef struct RoomKind {
    const char *words; // any of which may be in the name; a space follows each
    Material floor;
    bool has_rug;
    Piece cover[2];               // what its low tiles are, if square and if long; none for crates
    Piece fittings[MAX_FITTINGS]; // along its walls; a place out of doors has none
} RoomKind;

const RoomKind *room_kind_of(const char *name);
