// Paints small pictures from lists of rounded strokes, smoothly at any size.
#pragma once

#include "common/base/box.h"

#include <SDL.h>

// The box that holds both points, and `margin` more each way.
static inline Box box_round(Vec2 a, Vec2 b, float margin) {
    return (Box){{float_min(a.x, b.x) - margin, float_min(a.y, b.y) - margin},
                 {float_max(a.x, b.x) + margin, float_max(a.y, b.y) + margin}};
}

typedef enum StrokeForm {
    STROKE_LIMB, // all within `radius` of the line from `a` to `b`
    STROKE_SLAB, // the box with those corners, rounded by `radius`
    STROKE_HAZE, // a limb that fades from its middle to its edge
} StrokeForm;

typedef struct Stroke {
    StrokeForm form;
    Vec2 a, b;
    float radius;
    uint32_t rgb;
    float opacity;
    bool is_inked; // it has a dark outline
} Stroke;

// It faces +x, and is measured in radii of the thing that it shows.
typedef struct Drawing {
    const Stroke *strokes; // back to front
    int count;
    float reach;        // of the farthest stroke, along either axis
    float usual_radius; // in units, which decides how many pixels it is given
} Drawing;

// Fills a square of `side` pixels. `pitch` is the number from one row to the next.
void paint_drawing(const Drawing *drawing, SDL_Color *pixels, int side, int pitch);

// A square of pixels that shows part of the world.
typedef struct Plate {
    SDL_Color *pixels;
    int side;
    Vec2 corner;
    float pixels_per_unit;
} Plate;

// Stretches a drawing over a box. Its points are in shares of that, from its back edge, which lies
// the way of `back`, along an axis. Its radii are in units.
void paint_in_box(const Plate *plate, const Drawing *drawing, Box box, Vec2 back);
