// Upright rectangles.
#pragma once

#include "common/base/vec2.h"

typedef struct Box {
    Vec2 low, high;
} Box;

// Columns and rows, inclusive. It is empty if either runs backwards.
typedef struct TileBox {
    int left, top, right, bottom;
} TileBox;

static inline Box box_of_tiles(TileBox tiles, float tile_size) {
    return (Box){vec2_scale(vec2((float)tiles.left, (float)tiles.top), tile_size),
                 vec2_scale(vec2((float)(tiles.right + 1), (float)(tiles.bottom + 1)), tile_size)};
}

static inline Vec2 box_centre(Box box) {
    return vec2_lerp(box.low, box.high, 0.5f);
}

static inline Vec2 box_nearest(Box box, Vec2 point) {
    return vec2(float_clamp(point.x, box.low.x, box.high.x),
                float_clamp(point.y, box.low.y, box.high.y));
}

static inline Box box_with(Box box, Vec2 point) {
    return (Box){{float_min(box.low.x, point.x), float_min(box.low.y, point.y)},
                 {float_max(box.high.x, point.x), float_max(box.high.y, point.y)}};
}

static inline Box box_clip(Box box, Box within) {
    return (Box){box_nearest(within, box.low), box_nearest(within, box.high)};
}

static inline bool box_within(Box box, Vec2 point, float distance) {
    return vec2_within(box_nearest(box, point), point, distance);
}

// To cross a box is to cross one of its diagonals, or to end near it.
static inline bool box_within_segment(Box box, Vec2 from, Vec2 to, float distance) {
    return box_within(box, from, distance) || box_within(box, to, distance) ||
           segments_within(from, to, box.low, box.high, distance) ||
           segments_within(from, to, vec2(box.low.x, box.high.y), vec2(box.high.x, box.low.y),
                           distance);
}
