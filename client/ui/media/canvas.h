// Shapes in pixels, gathered into one batch of triangles. Each curved or slanted edge fades out
// over a pixel, which smooths it on any renderer.
#pragma once

#include "common/base/box.h"
#include "common/base/vec2.h"

#include <SDL.h>

enum {
    CANVAS_VERTICES = 6 * 2048
};

typedef struct Canvas {
    SDL_Renderer *renderer; // not owned
    SDL_Texture *texture;   // of what has been gathered, or NULL for plain shapes
    int count;
    SDL_Vertex vertices[CANVAS_VERTICES];
} Canvas;

// Draws what has been gathered. Call it before drawing anything by other means, and at the end.
void canvas_flush(Canvas *canvas);

// Nothing is drawn outside the box, until this is called with NULL.
void canvas_clip(Canvas *canvas, const Box *box);

void canvas_box(Canvas *canvas, Vec2 low, Vec2 high, SDL_Color colour);
void canvas_outline(Canvas *canvas, Vec2 a, Vec2 b, SDL_Color colour); // of a box, a pixel wide
// Its colour goes from `left` to `right`.
void canvas_fade(Canvas *canvas, Box box, SDL_Color left, SDL_Color right);
void canvas_triangle(Canvas *canvas, Vec2 a, Vec2 b, Vec2 c, SDL_Color colour); // with hard edges
// A triangle whose colour goes from `near` at its tip to `far` along the opposite side.
void canvas_wedge(Canvas *canvas, Vec2 tip, Vec2 a, Vec2 b, SDL_Color near, SDL_Color far);
void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, float width, SDL_Color colour);
// `dash` is the length of each, and of each gap.
void canvas_dashes(Canvas *canvas, Vec2 from, Vec2 to, float width, float dash, SDL_Color colour);
void canvas_disc(Canvas *canvas, Vec2 centre, float radius, SDL_Color colour);
void canvas_ring(Canvas *canvas, Vec2 centre, float radius, float width, SDL_Color colour);

// Part of a ring. Angles are in turns, clockwise from +x.
void canvas_arc(Canvas *canvas, Vec2 centre, float radius, float width, float start, float sweep,
                SDL_Color colour);

// A triangle with smooth edges. `barb` is a back corner, when it faces +x with a radius of 1.
void canvas_arrow(Canvas *canvas, Circle place, Vec2 facing, Vec2 barb, SDL_Color colour);

// The `part` of a texture, in shares of its size, as a square that reaches `place.radius` each way.
// Changing between textures, or between those and shapes, ends a batch.
void canvas_picture(Canvas *canvas, SDL_Texture *texture, Box part, Circle place, Vec2 facing,
                    SDL_Color tint);

// Of that square, upright, only the triangle from its middle to `a` and `b`.
void canvas_picture_wedge(Canvas *canvas, SDL_Texture *texture, Box part, Circle place, Vec2 a,
                          Vec2 b, SDL_Color tint);

static inline Vec2 direction_of_turns(float turns) {
    return vec2(cosf(turns * 2 * (float)M_PI), sinf(turns * 2 * (float)M_PI));
}
