// What an event sets off once the picture has got to it: its sound, its shake and its stain.
// Stains are only a picture, kept until the map changes or there are too many.
#pragma once

#include "client/ui/ui.h"

void effects_update(Ui *ui);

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

void draw_stains(const Ui *ui);
