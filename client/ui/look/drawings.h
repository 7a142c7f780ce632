// The default look of everything that stands on the ground, as strokes. What is drawn in white and
// greys takes a colour when it is used.
#pragma once

#include "client/ui/look/paint.h"

typedef enum Stamp {
    STAMP_GLOW,
    STAMP_PUFF,
    STAMP_FLAME,
    STAMP_SPLASH,
    STAMP_CHIP,
    STAMP_CASING,
    STAMP_BOOT,
    STAMP_TROOPER,
    STAMP_RAIDER,
    STAMP_HELMET,
    STAMP_HOOD,
    STAMP_FALLEN,
    STAMP_CIVILIAN,
    STAMP_HAIR,
    STAMP_RIFLE,
    STAMP_SHOTGUN,
    STAMP_LONG_GUN,
    STAMP_MACHINE_GUN,
    STAMP_SIDEARM,
    STAMP_BLADE,
    STAMP_PLATES,
    STAMP_MEDIC_PACK,
    STAMP_CHEVRON,
    STAMP_BOMB,
    STAMP_CANISTER,
    STAMP_TARGET,
    STAMP_CHEST,
    STAMP_EMPTY_CHEST,
    STAMP_SIGN,
    STAMP_RADIO,
    STAMP_BARREL,
    STAMP_TABLE,
    STAMP_PLANT,
    STAMP_TREE,
    STAMP_PADLOCK,
    STAMP_MEDKIT,
    STAMP_KEY,
    STAMP_COIN,
    STAMP_PARCEL,
    STAMP_COUNT,
} Stamp;

const Drawing *drawing_of(Stamp stamp);
