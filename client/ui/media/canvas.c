#include "client/ui/media/canvas.h"

#include "client/ui/media/palette.h"

enum {
    MOST_SEGMENTS = 48,
    MOST_DASHES = 256
};

void canvas_flush(Canvas *canvas) {
    if (canvas->count > 0) {
        SDL_RenderGeometry(canvas->renderer, canvas->texture, canvas->vertices, canvas->count, NULL,
                           0);
        canvas->count = 0;
    }
}

void canvas_clip(Canvas *canvas, const Box *box) {
    canvas_flush(canvas);
    SDL_RenderSetClipRect(canvas->renderer,
                          !box ? NULL
                               : &(SDL_Rect){round_to_int(box->low.x), round_to_int(box->low.y),
                                             int_max(1, round_to_int(box->high.x - box->low.x)),
                                             int_max(1, round_to_int(box->high.y - box->low.y))});
}

static SDL_Vertex vertex(Vec2 at, SDL_Color colour) {
    return (SDL_Vertex){{at.x, at.y}, colour, {0, 0}};
}

static void make_room(Canvas *canvas, SDL_Texture *texture, int vertices) {
    if (canvas->count + vertices > CANVAS_VERTICES || canvas->texture != texture) {
        canvas_flush(canvas);
        canvas->texture = texture;
    }
}

static void triangle(Canvas *canvas, SDL_Vertex a, SDL_Vertex b, SDL_Vertex c) {
    make_room(canvas, NULL, 3);
    canvas->vertices[canvas->count++] = a;
    canvas->vertices[canvas->count++] = b;
    canvas->vertices[canvas->count++] = c;
}

// The strip between the edges a-b and c-d, each with a colour of its own.
static void strip(Canvas *canvas, Vec2 a, Vec2 b, SDL_Color near, Vec2 c, Vec2 d, SDL_Color far) {
    triangle(canvas, vertex(a, near), vertex(b, near), vertex(d, far));
    triangle(canvas, vertex(a, near), vertex(d, far), vertex(c, far));
}

void canvas_box(Canvas *canvas, Vec2 low, Vec2 high, SDL_Color colour) {
    strip(canvas, low, vec2(high.x, low.y), colour, vec2(low.x, high.y), high, colour);
}

void canvas_fade(Canvas *canvas, Box box, SDL_Color left, SDL_Color right) {
    strip(canvas, box.low, vec2(box.low.x, box.high.y), left, vec2(box.high.x, box.low.y), box.high,
          right);
}

void canvas_triangle(Canvas *canvas, Vec2 a, Vec2 b, Vec2 c, SDL_Color colour) {
    triangle(canvas, vertex(a, colour), vertex(b, colour), vertex(c, colour));
}

// A stretch of a stroke from `a` to `b`, where the sideways directions are `a_out` and `b_out`.
static void stroke(Canvas *canvas, Vec2 a, Vec2 a_out, Vec2 b, Vec2 b_out, float width,
                   SDL_Color colour) {
    float core = float_max(width - 1, 0) / 2;
    const float offsets[] = {-core - 1, -core, core, core + 1};
    const SDL_Color colours[] = {faded(colour, 0), colour, colour, faded(colour, 0)};
    for (int i = 0; i < 3; i++) {
        strip(canvas, vec2_along(a, a_out, offsets[i]), vec2_along(b, b_out, offsets[i]),
              colours[i], vec2_along(a, a_out, offsets[i + 1]),
              vec2_along(b, b_out, offsets[i + 1]), colours[i + 1]);
    }
}

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, float width, SDL_Color colour) {
    Vec2 out = vec2_right(vec2_direction(from, to));
    stroke(canvas, from, out, to, out, width, colour);
}

void canvas_dashes(Canvas *canvas, Vec2 from, Vec2 to, float width, float dash, SDL_Color colour) {
    int count = int_clamp(round_to_int(vec2_distance(from, to) / (2 * dash)), 1, MOST_DASHES);
    for (int i = 0; i < count; i++) {
        canvas_line(canvas, vec2_lerp(from, to, ((float)i + 0.25f) / (float)count),
                    vec2_lerp(from, to, ((float)i + 0.75f) / (float)count), width, colour);
    }
}

static int segments_for(float radius, float sweep) {
    return int_clamp((int)(6 * sqrtf(radius) * fabsf(sweep)), 6, MOST_SEGMENTS);
}

void canvas_arc(Canvas *canvas, Vec2 centre, float radius, float width, float start, float sweep,
                SDL_Color colour) {
    int segments = segments_for(radius, sweep);
    Vec2 turn = direction_of_turns(sweep / (float)segments);
    Vec2 out = direction_of_turns(start);
    for (int i = 0; i < segments; i++) {
        Vec2 next = vec2_rotate(out, turn);
        stroke(canvas, vec2_along(centre, out, radius), out, vec2_along(centre, next, radius), next,
               width, colour);
        out = next;
    }
}

void canvas_ring(Canvas *canvas, Vec2 centre, float radius, float width, SDL_Color colour) {
    canvas_arc(canvas, centre, radius, width, 0, 1, colour);
}

static Vec2 outward_at(const Vec2 corners[3], int index) {
    Vec2 in = vec2_direction(corners[(index + 2) % 3], corners[index]);
    Vec2 on = vec2_direction(corners[index], corners[(index + 1) % 3]);
    return vec2_scale(vec2_right(vec2_unit(vec2_add(in, on))), -1);
}

void canvas_arrow(Canvas *canvas, Circle place, Vec2 facing, Vec2 barb, SDL_Color colour) {
    Vec2 corners[] = {{1, 0}, barb, {barb.x, -barb.y}};
    for (int i = 0; i < 3; i++) {
        corners[i] = vec2_along(place.at, vec2_rotate(corners[i], facing), place.radius);
    }
    canvas_triangle(canvas, corners[0], corners[1], corners[2], colour);
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        strip(canvas, corners[i], corners[next], colour,
              vec2_add(corners[i], outward_at(corners, i)),
              vec2_add(corners[next], outward_at(corners, next)), faded(colour, 0));
    }
}

void canvas_outline(Canvas *canvas, Vec2 a, Vec2 b, SDL_Color colour) {
    const Vec2 corners[] = {a, {b.x, a.y}, b, {a.x, b.y}, a};
    for (int i = 0; i < 4; i++) {
        canvas_line(canvas, corners[i], corners[i + 1], 1, colour);
    }
}

void canvas_disc(Canvas *canvas, Vec2 centre, float radius, SDL_Color colour) {
    int count = segments_for(radius, 1);
    float solid = float_max(radius - 0.5f, 0.5f);
    Vec2 turn = direction_of_turns(1 / (float)count);
    Vec2 out = {1, 0};
    for (int i = 0; i < count; i++) {
        Vec2 next = vec2_rotate(out, turn);
        Vec2 a = vec2_along(centre, out, solid);
        Vec2 b = vec2_along(centre, next, solid);
        canvas_triangle(canvas, centre, a, b, colour);
        strip(canvas, a, b, colour, vec2_add(a, out), vec2_add(b, next), faded(colour, 0));
        out = next;
    }
}

void canvas_wedge(Canvas *canvas, Vec2 tip, Vec2 a, Vec2 b, SDL_Color near, SDL_Color far) {
    triangle(canvas, vertex(tip, near), vertex(a, far), vertex(b, far));
}

void canvas_picture(Canvas *canvas, SDL_Texture *texture, Box part, Circle place, Vec2 facing,
                    SDL_Color tint) {
    static const Vec2 CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    make_room(canvas, texture, COUNT_OF(CORNERS));
    for (int i = 0; i < COUNT_OF(CORNERS); i++) {
        Vec2 at = vec2_along(place.at, vec2_rotate(CORNERS[i], facing), place.radius);
        canvas->vertices[canvas->count++] =
            (SDL_Vertex){{at.x, at.y},
                         tint,
                         {CORNERS[i].x < 0 ? part.low.x : part.high.x,
                          CORNERS[i].y < 0 ? part.low.y : part.high.y}};
    }
}

void canvas_picture_wedge(Canvas *canvas, SDL_Texture *texture, Box part, Circle place, Vec2 a,
                          Vec2 b, SDL_Color tint) {
    const Vec2 corners[] = {place.at, a, b};
    Vec2 middle = box_centre(part);
    Vec2 scale = vec2_scale(vec2_sub(part.high, middle), 1 / place.radius);
    make_room(canvas, texture, COUNT_OF(corners));
    for (int i = 0; i < COUNT_OF(corners); i++) {
        Vec2 out = vec2_sub(corners[i], place.at);
        canvas->vertices[canvas->count++] =
            (SDL_Vertex){{corners[i].x, corners[i].y},
                         tint,
                         {middle.x + out.x * scale.x, middle.y + out.y * scale.y}};
    }
}
