// The short forms and the colours that drawings are written in.
#pragma once

#include "client/ui/look/paint.h"

// clang-format off
#define LIMB(x0, y0, x1, y1, radius, rgb) {STROKE_LIMB, {x0, y0}, {x1, y1}, radius, rgb, 1, true}
#define LINE(x0, y0, x1, y1, radius, rgb) {STROKE_LIMB, {x0, y0}, {x1, y1}, radius, rgb, 1, false}
#define SLAB(x0, y0, x1, y1, radius, rgb) {STROKE_SLAB, {x0, y0}, {x1, y1}, radius, rgb, 1, true}
#define PANE(x0, y0, x1, y1, radius, rgb) {STROKE_SLAB, {x0, y0}, {x1, y1}, radius, rgb, 1, false}
#define BALL(x, y, radius, rgb) LIMB(x, y, x, y, radius, rgb)
#define SPOT(x, y, radius, rgb) LINE(x, y, x, y, radius, rgb)
#define HAZE(x, y, radius, rgb, opacity) {STROKE_HAZE, {x, y}, {x, y}, radius, rgb, opacity, false}

enum {
    WHITE = 0xffffff, PALE = 0xd2d2d2, GREY = 0x9a9a9a, DUSK = 0x5c5c5c, SOOT = 0x2a2a2a,
    GUNMETAL = 0x39414b, STEEL = 0x9aa7b4, BRIGHT_STEEL = 0xe4ecf3, BRASS = 0xffd866,
    WOOD = 0xa9743f, PALE_WOOD = 0xc9975a, DARK_WOOD = 0x63421f, OLIVE = 0x6f7d45,
    SKIN = 0xe2b48c, PAPER = 0xe9dfc6, RED = 0xe8564a,
    DARK_LEAF = 0x2c5231, LEAF = 0x41733d, PALE_LEAF = 0x65964c,
};
// clang-format on
