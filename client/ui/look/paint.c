#include "client/ui/look/paint.h"

#include "client/ui/media/palette.h"

#define INK RGB(0x10131a)
#define INK_WIDTH 0.028f // in units

typedef struct Page {
    SDL_Color *pixels;
    int side, pitch;
    Vec2 corner;
    float pixel, ink; // widths, in the drawing's measure
} Page;

// Negative inside it.
static float distance_to(const Stroke *stroke, Vec2 point) {
    if (stroke->form != STROKE_SLAB) {
        return vec2_distance(segment_nearest(stroke->a, stroke->b, point), point) - stroke->radius;
    }
    Vec2 middle = vec2_lerp(stroke->a, stroke->b, 0.5f);
    float x = fabsf(point.x - middle.x) - (stroke->b.x - middle.x) + stroke->radius;
    float y = fabsf(point.y - middle.y) - (stroke->b.y - middle.y) + stroke->radius;
    return vec2_length(vec2(float_max(x, 0), float_max(y, 0))) + float_min(float_max(x, y), 0) -
           stroke->radius;
}

static Uint8 mixed(Uint8 under, Uint8 over, float share) {
    return (Uint8)((float)under + (float)(over - under) * share + 0.5f);
}

static void lay(SDL_Color *pixel, SDL_Color colour, float cover) {
    if (cover > 0) {
        float opacity = cover + (float)pixel->a / 255 * (1 - cover);
        float share = cover / opacity;
        *pixel = (SDL_Color){mixed(pixel->r, colour.r, share), mixed(pixel->g, colour.g, share),
                             mixed(pixel->b, colour.b, share), mixed(0, 255, opacity)};
    }
}

static int pixel_at(const Page *page, float offset) {
    return int_clamp(floor_to_int(offset / page->pixel), 0, page->side - 1);
}

static void paint_stroke(const Page *page, const Stroke *stroke) {
    float margin = stroke->radius + page->ink + page->pixel;
    int left = pixel_at(page, float_min(stroke->a.x, stroke->b.x) - margin - page->corner.x);
    int right = pixel_at(page, float_max(stroke->a.x, stroke->b.x) + margin - page->corner.x);
    int top = pixel_at(page, float_min(stroke->a.y, stroke->b.y) - margin - page->corner.y);
    int bottom = pixel_at(page, float_max(stroke->a.y, stroke->b.y) + margin - page->corner.y);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            Vec2 point =
                vec2_along(page->corner, vec2((float)x + 0.5f, (float)y + 0.5f), page->pixel);
            float distance = distance_to(stroke, point);
            SDL_Color *pixel = &page->pixels[y * page->pitch + x];
            if (stroke->is_inked) {
                lay(pixel, INK, float_clamp(0.5f - (distance - page->ink) / page->pixel, 0, 1));
            }
            float cover = float_clamp(0.5f - distance / page->pixel, 0, 1);
            if (stroke->form == STROKE_HAZE) {
                float depth = float_max(-distance / stroke->radius, 0);
                cover = depth * depth * (3 - 2 * depth);
            }
            lay(pixel, RGB(stroke->rgb), cover * stroke->opacity);
        }
    }
}

void paint_drawing(const Drawing *drawing, SDL_Color *pixels, int side, int pitch) {
    Page page = {pixels,
                 side,
                 pitch,
                 {-drawing->reach, -drawing->reach},
                 2 * drawing->reach / (float)side,
                 INK_WIDTH / drawing->usual_radius};
    // A clear pixel's colour shows at the edges once the picture is scaled.
    SDL_Color clear = faded(drawing->strokes[0].is_inked ? INK : RGB(drawing->strokes[0].rgb), 0);
    for (int i = 0; i < side * side; i++) {
        pixels[i / side * pitch + i % side] = clear;
    }
    for (int i = 0; i < drawing->count; i++) {
        paint_stroke(&page, &drawing->strokes[i]);
    }
}

static Vec2 point_in_box(Box box, Vec2 back, Vec2 share) {
    Vec2 offset = vec2_along(vec2_scale(vec2_right(back), share.x - 0.5f), back, 0.5f - share.y);
    return vec2_add(box_centre(box),
                    vec2(offset.x * (box.high.x - box.low.x), offset.y * (box.high.y - box.low.y)));
}

void paint_in_box(const Plate *plate, const Drawing *drawing, Box box, Vec2 back) {
    Page page = {
        plate->pixels,   plate->side, plate->side, plate->corner, 1 / plate->pixels_per_unit,
        0.8f * INK_WIDTH};
    for (int i = 0; i < drawing->count; i++) {
        Stroke stroke = drawing->strokes[i];
        Vec2 a = point_in_box(box, back, stroke.a);
        Vec2 b = point_in_box(box, back, stroke.b);
        Box ends = stroke.form == STROKE_SLAB ? box_round(a, b, 0) : (Box){a, b};
        stroke.a = ends.low;
        stroke.b = ends.high;
        paint_stroke(&page, &stroke);
    }
}
