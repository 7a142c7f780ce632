#include "common/base/vec2.h"

static bool straddles(Vec2 line_from, Vec2 line_to, Vec2 a, Vec2 b) {
    Vec2 normal = vec2_right(vec2_sub(line_to, line_from));
    return vec2_dot(normal, vec2_sub(a, line_from)) * vec2_dot(normal, vec2_sub(b, line_from)) < 0;
}

bool segments_within(Vec2 a_from, Vec2 a_to, Vec2 b_from, Vec2 b_to, float distance) {
    return (straddles(a_from, a_to, b_from, b_to) && straddles(b_from, b_to, a_from, a_to)) ||
           segment_within(a_from, a_to, b_from, distance) ||
           segment_within(a_from, a_to, b_to, distance) ||
           segment_within(b_from, b_to, a_from, distance) ||
           segment_within(b_from, b_to, a_to, distance);
}

bool segment_enters_circle(Vec2 from, Vec2 to, Circle circle, float *fraction) {
    Vec2 span = vec2_sub(to, from);
    Vec2 offset = vec2_sub(circle.at, from);
    float outside = vec2_dot(offset, offset) - circle.radius * circle.radius;
    if (outside <= 0) {
        *fraction = 0;
        return true;
    }
    float toward = vec2_dot(offset, span);
    float squared = vec2_dot(span, span);
    float discriminant = toward * toward - squared * outside;
    if (toward <= 0 || discriminant < 0) {
        return false;
    }
    *fraction = (toward - sqrtf(discriminant)) / squared;
    return *fraction <= 1;
}

// libm's atan2 differs between versions. This fit for one octant is off by under 0.1 step.
static float octant_angle256(float slope) {
    return slope * (32.0f + (1.0f - slope) * (9.97f + 2.70f * slope));
}

uint8_t vec2_to_angle256(Vec2 v) {
    if (vec2_is_zero(v)) {
        return 0;
    }
    float x = fabsf(v.x);
    float y = fabsf(v.y);
    float angle = x >= y ? octant_angle256(y / x) : 64 - octant_angle256(x / y);
    angle = v.x < 0 ? 128 - angle : angle;
    return (uint8_t)(round_to_int(v.y < 0 ? 256 - angle : angle) & 255);
}

Vec2 vec2_compass(int sixteenths) {
    static const float COSINE[16] = {
        1,  0.92387953f,  0.70710678f,  0.38268343f,  0, -0.38268343f, -0.70710678f, -0.92387953f,
        -1, -0.92387953f, -0.70710678f, -0.38268343f, 0, 0.38268343f,  0.70710678f,  0.92387953f};
    return vec2(COSINE[sixteenths & 15], COSINE[(sixteenths - 4) & 15]);
}

// Taylor's series for a 64th of the angle, doubled six times.
Vec2 vec2_from_degrees(float degrees) {
    double angle = (double)degrees * (3.14159265358979323846 / 180 / 64);
    double squared = angle * angle;
    double cosine = 1 - squared / 2 * (1 - squared / 12 * (1 - squared / 30));
    double sine = angle * (1 - squared / 6 * (1 - squared / 20 * (1 - squared / 42)));
    for (int i = 0; i < 6; i++) {
        double doubled = 2 * sine * cosine;
        cosine = cosine * cosine - sine * sine;
        sine = doubled;
    }
    return vec2((float)cosine, (float)sine);
}
