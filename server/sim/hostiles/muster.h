// What a `hostile` object says of its squad.
#pragma once

#include "protocol/types/types.h"

typedef struct Muster {
    int size;
    int units[MAX_SQUAD_SOLDIERS];
    Vec2 facing;   // zero if they look about them
    Goods carries; // between them
} Muster;

// On failure it says what is wrong, and `muster` has the usual in place of that.
bool muster_read(const LevelObject *object, const Armoury *armoury, Muster *muster, Error *error);
