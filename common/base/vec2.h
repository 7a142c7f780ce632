// Points and directions in world units, y down.
// Only + - * / and sqrt are used, which IEEE 754 defines exactly, so results are the same anywhere.
#pragma once

#include "common/base/scalar.h"

#include <math.h>

typedef struct Vec2 {
    float x, y;
} Vec2;

typedef struct Circle {
    Vec2 at;
    float radius;
} Circle;

static inline Vec2 vec2(float x, float y) {
    return (Vec2){x, y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return vec2(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return vec2(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec2_scale(Vec2 v, float factor) {
    return vec2(v.x * factor, v.y * factor);
}

// The point `distance` times `direction` on from `start`.
static inline Vec2 vec2_along(Vec2 start, Vec2 direction, float distance) {
    return vec2_add(start, vec2_scale(direction, distance));
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float fraction) {
    return vec2_along(from, vec2_sub(to, from), fraction);
}

static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// A quarter turn clockwise on the screen: the right hand of someone who faces along `v`.
static inline Vec2 vec2_right(Vec2 v) {
    return vec2(-v.y, v.x);
}

// Turns `v` by the angle of the unit vector `turn`, which is (cosine, sine).
static inline Vec2 vec2_rotate(Vec2 v, Vec2 turn) {
    return vec2_along(vec2_scale(v, turn.x), vec2_right(v), turn.y);
}

static inline bool vec2_is_zero(Vec2 v) {
    return v.x == 0 && v.y == 0;
}

static inline float vec2_length(Vec2 v) {
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance_squared(Vec2 a, Vec2 b) {
    return vec2_dot(vec2_sub(a, b), vec2_sub(a, b));
}

static inline float vec2_distance(Vec2 a, Vec2 b) {
    return sqrtf(vec2_distance_squared(a, b));
}

static inline bool vec2_within(Vec2 a, Vec2 b, float distance) {
    return vec2_distance_squared(a, b) <= distance * distance;
}

// Zero for a vector too short to have a direction.
static inline Vec2 vec2_unit(Vec2 v) {
    float length = vec2_length(v);
    return length > 1e-6f ? vec2(v.x / length, v.y / length) : vec2(0, 0);
}

static inline Vec2 vec2_direction(Vec2 from, Vec2 to) {
    return vec2_unit(vec2_sub(to, from));
}

static inline Vec2 vec2_limit(Vec2 v, float max_length) {
    float squared = vec2_dot(v, v);
    return squared > max_length * max_length ? vec2_scale(v, max_length / sqrtf(squared)) : v;
}

static inline Vec2 segment_nearest(Vec2 from, Vec2 to, Vec2 point) {
    Vec2 span = vec2_sub(to, from);
    float squared = vec2_dot(span, span);
    float fraction = squared > 0 ? vec2_dot(vec2_sub(point, from), span) / squared : 0;
    return vec2_along(from, span, float_clamp(fraction, 0, 1));
}

static inline bool segment_within(Vec2 from, Vec2 to, Vec2 point, float distance) {
    return vec2_within(segment_nearest(from, to, point), point, distance);
}

// Whether two segments cross or come within `distance` of each other.
bool segments_within(Vec2 a_from, Vec2 a_to, Vec2 b_from, Vec2 b_to, float distance);

// Whether the segment meets the circle, and if so at which fraction of its length it enters.
bool segment_enters_circle(Vec2 from, Vec2 to, Circle circle, float *fraction);

// The angle of `v` clockwise from +x in 256ths of a turn, to the nearest step.
uint8_t vec2_to_angle256(Vec2 v);

// The unit vector `sixteenths` of a turn clockwise from +x. Any integer is allowed.
Vec2 vec2_compass(int sixteenths);

// The unit vector that many degrees clockwise from +x, for angles up to a turn either way.
Vec2 vec2_from_degrees(float degrees);
