// What a fight leaves behind. It is only a picture, kept until the map changes or there is too
// much.
#pragma once

#include "protocol/types/view.h"

typedef enum StainKind {
    STAIN_SCORCH,
    STAIN_BLOOD,
    STAIN_CHIP,
    STAIN_CASING,
    STAIN_BODY,
    STAIN_KIND_COUNT,
} StainKind;

enum {
    MAX_STAINS = 160 // of each kind, so that bullet holes do not crowd out bodies
};

typedef struct Stain {
    Circle place;
    Vec2 facing;
    ViewEntity of; // whose body it is
} Stain;

// Zeroed is empty.
typedef struct Stains {
    Stain all[STAIN_KIND_COUNT][MAX_STAINS];
    int counts[STAIN_KIND_COUNT], next[STAIN_KIND_COUNT];
} Stains;

// It may replace the oldest of its kind.
void stains_add(Stains *stains, StainKind kind, Stain stain);
void stains_clear(Stains *stains);
