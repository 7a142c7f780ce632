// What a `hostile` object says of its squad.
#pragma once

#include "protocol/types/types.h"

typedef struct Muster {
    int size;
    int units[MAX_SQUAD_SOLDIERS];
    Vec2 facing;      // zero if they look about them
    Goods carries;    // between them
    bool is_stand_in; // the world adds it whenever it is needed, so it is never saved
} Muster;

// On failure it says what is wrong, and `muster` has the usual in place of that.
bool muster_read(const LevelObject *object, const Armoury *armoury, Muster *muster, Error *error);
// A point of the compass, or degrees. NULL gives zero.
bool muster_read_facing(const char *text, Vec2 *facing, Error *error);
