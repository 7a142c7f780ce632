// The colours.
#pragma once

#include <SDL.h>

#define RGB(hex) \
    ((SDL_Color){(Uint8)((hex) >> 16), (Uint8)((hex) >> 8 & 255), (Uint8)((hex)&255), 255})

#define COLOUR_VOID RGB(0x0d1015)
#define COLOUR_BEYOND RGB(0x252b35) // the map; like the inside of a wall
#define COLOUR_FLOOR RGB(0x2b343f)
#define COLOUR_WALL RGB(0x566479)
#define COLOUR_WALL_LIT RGB(0x8394ad)
#define COLOUR_WALL_DARK RGB(0x343e4e)
#define COLOUR_SHADOW RGB(0x05070a)
#define COLOUR_LOW RGB(0x33586e)
#define COLOUR_STAIRS RGB(0x4a4a4e)
#define COLOUR_NPC RGB(0xd7a8f0)
#define COLOUR_PORTAL RGB(0x5eead4)

#define COLOUR_OWN RGB(0x4fc3f7)
#define COLOUR_FRIEND RGB(0x7bd88f)
#define COLOUR_ENEMY RGB(0xff6b5e)
#define COLOUR_TARGET RGB(0xe8564a)
#define COLOUR_FIRE RGB(0xffd866)
#define COLOUR_WARNING RGB(0xffa94d)

#define COLOUR_WHITE RGB(0xffffff)
#define COLOUR_FLAME RGB(0xff8a2b)
#define COLOUR_SMOKE RGB(0xc9ced3)
#define COLOUR_BLOOD RGB(0x4d0f12)
#define COLOUR_DOOR RGB(0xd39a52)
#define COLOUR_STEEL RGB(0x9aa7b4)
#define COLOUR_TEXT RGB(0xe6ebf2)
#define COLOUR_FAINT RGB(0x93a0b3)
#define COLOUR_PANEL RGB(0x0b0e13)
#define COLOUR_BUTTON RGB(0x222b38)
#define COLOUR_BUTTON_LIT RGB(0x2f4a63)
#define COLOUR_CARD RGB(0x151b24)
#define COLOUR_DEAD RGB(0xa9adb2)

static inline SDL_Color faded(SDL_Color colour, float opacity) {
    colour.a = (Uint8)((float)colour.a * (opacity < 0 ? 0 : opacity > 1 ? 1 : opacity));
    return colour;
}

static inline SDL_Color darkened(SDL_Color colour, float share) {
    return (SDL_Color){(Uint8)((float)colour.r * share), (Uint8)((float)colour.g * share),
                       (Uint8)((float)colour.b * share), colour.a};
}

static inline SDL_Color blended(SDL_Color from, SDL_Color to, float share) {
    return (SDL_Color){(Uint8)((float)from.r + share * (float)(to.r - from.r)),
                       (Uint8)((float)from.g + share * (float)(to.g - from.g)),
                       (Uint8)((float)from.b + share * (float)(to.b - from.b)), from.a};
}

// One that a world gives, in which zero stands for the usual.
static inline SDL_Color colour_or(uint32_t given, SDL_Color usual) {
    return given ? RGB(given) : usual;
}
