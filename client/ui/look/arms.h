// How a weapon looks and sounds. It goes by the figures, so an author's new gun needs no art.
#pragma once

#include "client/ui/look/drawings.h"
#include "client/ui/media/sound.h"
#include "protocol/types/armoury.h"

typedef struct Arms {
    Stamp stamp;
    Noise noise;
    float muzzle; // how far ahead it ends, in radii of the figure that holds it
} Arms;

Arms arms_of(const Gear *weapon);
